package org.intergrid.sim.results.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import org.intergrid.sim.results.GroupNames;
import org.junit.jupiter.api.Test;

class UserTalliesTest {
  private final UserTallies users = new UserTallies();

  @Test
  void oneNameInTwoGridsIsTwoUsersAndNoNameIsNone() {
    assertThat(users.of("b", "ann"))
        .isSameAs(users.of("b", "ann"))
        .isNotSameAs(users.of("a", "ann"));
    assertThat(users.of("a", "")).isNull();
    assertThat(users.byName().keySet()).containsExactly("a/ann", "b/ann", GroupNames.OTHER_USERS);
  }

  @Test
  void laterUsersShareOneTally() {
    for (int i = 0; i < UserTallies.MOST_USERS; i++) {
      users.of("a", "user-" + i);
    }

    assertThat(users.of("a", "late"))
        .isSameAs(users.of("b", "later"))
        .isNotSameAs(users.of("a", "user-7"));
    assertThat(users.byName())
        .hasSize(UserTallies.MOST_USERS + 1)
        .containsEntry(GroupNames.OTHER_USERS, users.of("a", "late"));
  }
}

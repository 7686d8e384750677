package org.intergrid.cli.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.intergrid.protocol.BadInput;
import org.intergrid.protocol.nodes.Hostlists;
import org.intergrid.sim.scenario.ScenarioSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImportedClusterTest {
  private static final String CONF =
      """
      ClusterName=alpha
      AccountingStoragePass=hunter2
      SlurmctldPort=6817
      accountingstorageenforce = associations,limits
      SelectType=select/cons_tres
      SelectTypeParameters=CR_Core_Memory,CR_LLN
      DefMemPerCPU=2000
      PriorityType=priority/multifactor
      PriorityWeightFairshare= 5000 # the most
      PriorityDecayHalfLife=0
      PriorityMaxAge=1-12
      PriorityWeightTRES=CPU=10,Mem=.5,License/x=3
      PriorityFlags=NO_FAIR_TREE,NO_NORMAL_QOS
      SchedulerParameters==bf_window=120,bf_continue,\\
      bf_max_job_user=0,bf_busy_nodes,defer
      PreemptType=preempt/qos
      PreemptMode=OFF
      MadeUp=hunter2
      NodeName=DEFAULT Procs=8 RealMemory=4096 Feature=old
      NodeName=r[1-2]-[08-10]
      NodeName=g1 CPUs=16 CoreSpecCount=2 Gres=gpu:a100:2(S:0-1),gpu,mps:100 Features=big Weight=9
      NodeName=login
      DownNodes=r2-09 State=DRAIN Reason="a bad disk"
      NodeSet=large Feature=big
      PartitionName=DEFAULT MaxTime=90
      PartitionName=all Nodes=r[1-2]-[08-10],large Default=YES Priority=5 PriorityTier=2
      PartitionName=gpu Nodes=large MaxTime=INFINITE Shared=EXCLUSIVE DefMemPerNode=1024 QOS=High
      PartitionName=paid Nodes=r1-08 TRESBillingWeights="Mem=0.25G,GRES/gpu=2"
      """;

  private static final String ASSOCIATIONS =
      """
      Cluster|Account|User|Par Name|Partition|Share|GrpTRES|MaxJobs|MaxSubmit|MaxWall|Def QOS|
      alpha|root||||1||||||
      alpha|science||root||10|cpu=40,mem=1.50T|||||
      alpha|physics||science||parent||3|9|2-00:00:00|high|
      alpha|physics|ann|||1||||||
      alpha|physics|007||gpu|2||||||
      beta|other||root||1||||||
      """;

  private static final String QOS =
      """
      Name|Priority|Flags|UsageFactor|MaxTRESPU|MaxJobsPA|GraceTime
      high|100|NoReserve,NoDecay|2.500000|gres/gpu=2,node=1|4|00:00:00
      """;

  @TempDir Path folder;

  private Path save(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private String yaml(String conf, String associations, String qos) throws IOException {
    return new ImportedCluster(
            new SlurmExports(
                save("slurm.conf", conf),
                Optional.of(save("assoc", associations)),
                Optional.of(save("qos", qos))),
            cluster -> List.of())
        .yaml("");
  }

  private String yaml(String conf) throws IOException {
    return yaml(conf, ASSOCIATIONS, QOS);
  }

  @Test
  void everySettingIsWrittenListedOrADaemons() throws IOException {
    assertThat(yaml(CONF))
        .isEqualTo(
            """
            # Not modelled, though they affect scheduling:
            #   CR_LLN  (slurm.conf:6)
            #   Gres=mps:100  (slurm.conf:21)
            #   PriorityWeightTRES License/x=3  (slurm.conf:12)
            #   bf_busy_nodes  (slurm.conf:14)
            #   PreemptType=preempt/qos  (slurm.conf:16)
            #   MaxSubmit=9  (assoc:4)
            #   NoDecay  (qos:2)
            # Nodes that are out of service are left out: r2-09
            # Nodes in no partition that is UP are left out: login
            # MadeUp (slurm.conf:18) is not a key that is known here.
            nodes:
              - {names: "r1-[08-10],r2-[08,10]", cores: 8, memory: 4GiB, features: [old]}
              - {names: g1, cores: 14, memory: 4GiB, gpus: 3, features: [big], weight: 9}
            scheduler: slurm
            slurm:
              partitions:
                - {name: all, default: true, tier: 2, job-factor: 5, max-time: 1h30m, memory-per-core: 2000MiB}
                - {name: gpu, nodes: g1, qos: high, exclusive: true, memory-per-node: 1GiB}
                - {name: paid, nodes: r1-08, max-time: 1h30m, memory-per-core: 2000MiB, billing: {cores: 0, memory: 0.25, gpus: 2}}
              priority:
                fair-share: 5000
                resources: {cores: 10, memory: 0.5}
                max-age: 1d12h
                half-life: unlimited
                algorithm: classic
                unnormalised: [qos]
              main: {defer: true}
              backfill: {window: 2h}
              accounts:
                - {name: root}
                - {name: science, shares: 10, total: {cores: 40, memory: 1536GiB}}
                - name: physics
                  parent: science
                  shares: parent
                  default-qos: high
                  max-jobs: 3
                  per-job: {time: 2d}
                  users:
                    - ann
                    - {name: "007", partition: gpu, shares: 2}
              qos:
                - name: high
                  priority: 100
                  usage-factor: 2.5
                  per-user: {gpus: 2, nodes: 1}
                  per-account: {jobs: 4}
                  flags: [no-reserve]
            """);
  }

  @Test
  void whatSlurmWouldNotApplyIsLeftOut() throws IOException {
    String lax =
        CONF.replace(",limits", "")
            .replace("CR_Core_Memory", "CR_Core")
            .replace("priority/multifactor", "priority/basic");

    assertThat(yaml(lax + "SchedulerType=sched/builtin\nSelectType=select/linear"))
        .doesNotContain("max-jobs", "per-user", "4GiB", "memory-per", "fair-share")
        .contains("does not have 'limits'", "backfill: false", "exclusive: true, billing");
  }

  @Test
  void includesAreFoundByPatternByClusterAndBesideACopiedFile() throws IOException {
    Files.createDirectory(folder.resolve("more"));
    save("more/a.conf", "NodeName=extra1 CPUs=3");
    save("alpha-nodes.conf", "include more/*.conf\nNodeName=extra2 CPUs=3");

    assertThat(yaml(CONF + "Include /no/such/%c-nodes.conf\nPartitionName=x Nodes=extra[1-2]"))
        .contains("{names: \"extra[1-2]\", cores: 3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "Include absent.conf | Include absent.conf: there is no such file",
        "Include slurm.conf | includes itself",
        "AccountingStoragePass hunter2 | expected Key=Value",
        "AccountingStoragePass=my hunter2 | after the value of AccountingStoragePass",
        "JobCompPass=\"hunter2 | a quote is never closed",
        "ClusterName=aJobCompPass=hunter2 | has run into its value",
        "NodeName=g1 | also on line 21",
        "NodeName=n[1-3 | never closed",
        "NodeName=n[1-999999999] | over 200000 nodes",
        "NodeName=n CPUs=many | CPUs=many: expected a whole number",
        "NodeName=n CPUs=0 | from 1 to 65,535 CPUs",
        "NodeName=n Gres=gpu:a100:two | expected a whole number",
        "PartitionName=p Nodes=nowhere | defines nowhere",
        "PartitionName=p Nodes=g1 MaxTime=2days | expected a time",
        "PartitionName=gpu Nodes=g1 | the same name",
        "PriorityWeightAge=-5 | expected a whole number"
      })
  void aBrokenLineIsNamedWithItsCause(String line, String cause) {
    assertThatThrownBy(() -> yaml(CONF + line))
        .isInstanceOf(BadInput.class)
        .hasMessageContainingAll("slurm.conf:29: ", cause)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aBrokenListingIsNamedWithItsCause() {
    assertThatThrownBy(() -> yaml(CONF, "Account|User\n", QOS)).hasMessageContaining("no rows");
    assertThatThrownBy(() -> yaml(CONF, QOS, QOS))
        .hasMessageContaining("assoc:1: expected a header");
    assertThatThrownBy(() -> yaml(CONF, ASSOCIATIONS + "alpha|torn", QOS))
        .hasMessageContaining("assoc:8: the line has 2 fields");
    assertThatThrownBy(
            () -> yaml(CONF, ASSOCIATIONS.replace("science||root", "science||physics"), QOS))
        .hasMessageContaining("assoc:3: Account=science: it is its own ancestor");
    assertThatThrownBy(() -> yaml(CONF.replace("=alpha", "=gamma")))
        .hasMessageContaining("lists the clusters alpha, beta");
    assertThatThrownBy(
            () -> yaml(CONF, ASSOCIATIONS, "  Name Priority\n------ --------\nsuppo+        1"))
        .hasMessageContaining("qos:3: Name=suppo+: sacctmgr cut this value short");
  }

  @Test
  void aListingReadsTheSameInFixedWidthsOrFromASpreadsheet() throws IOException {
    String bars = yaml(CONF, ASSOCIATIONS, "Name|Priority|MaxTRES\nhigh|7|cpu=1,node=1");

    assertThat(
            yaml(
                CONF, ASSOCIATIONS, "\uFEFFName,Priority,MaxTRES\r\nhigh,7,\"cpu=1,node=1\"\r\n,,"))
        .isEqualTo(bars);
    assertThat(
            yaml(
                CONF,
                ASSOCIATIONS,
                """
                  Name Priority       MaxTRES
                ------ -------- -------------
                  high        7  cpu=1,node=1
                """))
        .isEqualTo(bars);
  }

  @Test
  void anyNamesSurviveBeingWrittenAsRanges() {
    Random random = new Random(1);
    for (int trial = 0; trial < 300; trial++) {
      Set<String> names = new TreeSet<>();
      for (int i = random.nextInt(60); i >= 0; i--) {
        String stem = List.of("", "n", "r1n", "n0").get(random.nextInt(4));
        names.add(
            stem + "0".repeat(random.nextInt(2)) + random.nextInt(14) + (i % 9 == 0 ? "x" : ""));
      }
      assertThat(Hostlists.expand(NodeNames.compress(names)))
          .containsExactlyInAnyOrderElementsOf(names);
    }
  }

  /** Whatever init accepts must be a scenario, or the user meets an error in a file of ours. */
  @Test
  void anyDamageGivesAValidScenarioOrAnErrorInTheFileAndNeverThePassword() throws IOException {
    Random random = new Random(2);
    int accepted = 0;
    Set<String> refused = new TreeSet<>();
    int trials = Integer.getInteger("trials", 600);
    for (int trial = 0; trial < trials; trial++) {
      List<String> files = new ArrayList<>(List.of(CONF, ASSOCIATIONS, QOS));
      int which = Math.max(0, random.nextInt(4) - 1);
      files.set(which, damaged(files.get(which), random));
      String site;
      try {
        site = yaml(files.get(0), files.get(1), files.get(2));
      } catch (BadInput e) {
        assertThat(e).hasMessageStartingWith(folder.toString()).hasMessageNotContaining("hunter2");
        continue;
      }
      accepted++;
      assertThat(site).doesNotContain("hunter2");
      Path scenario =
          save(
              "s.yaml",
              "grids:\n- name: g\n  sites:\n  - name: s\n    provisioning: none\n"
                  + site.indent(4));
      try {
        ScenarioSource.of(scenario).read();
      } catch (BadInput e) {
        refused.add(e.getMessage());
      }
    }
    assertThat(refused).isEmpty();
    assertThat(accepted).isBetween(trials / 5, trials * 4 / 5);
  }

  private static String damaged(String text, Random random) {
    List<String> pieces =
        List.of(
            "",
            "0",
            "-1",
            "=",
            "|",
            ",",
            "\"",
            "\\",
            "#",
            "\n",
            " ",
            "[",
            ":",
            "é",
            "4294967295",
            "99999999999",
            "root",
            "\u2028",
            "{a}");
    int at = random.nextInt(text.length());
    if (random.nextBoolean()) {
      List<MatchResult> words =
          Pattern.compile("(?<=[=|])[\\w.]*").matcher(text).results().toList();
      MatchResult word = words.get(random.nextInt(words.size()));
      return text.substring(0, word.start())
          + pieces.get(random.nextInt(pieces.size()))
          + text.substring(word.end());
    }
    return text.substring(0, at)
        + pieces.get(random.nextInt(pieces.size()))
        + text.substring(Math.min(text.length(), at + random.nextInt(3)));
  }

  @Test
  void aSpreadsheetsTotalIsNoRow() throws IOException {
    assertThat(yaml(CONF, ASSOCIATIONS + "Total|||||14||3|9|||\n", QOS + "TOTAL|100||2.5||4|\n"))
        .isEqualTo(yaml(CONF));
    assertThat(yaml(CONF, ASSOCIATIONS, QOS + "total|7|||||\n")).contains("name: total");
  }
}

package org.intergrid.protocol;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Marks a member of a {@link PublicApi} type that is for InterGrid's own hosts and recorders, and
 * may change in any release. On a record's component, it marks the accessor. On its constructor, it
 * lets the record gain components.
 */
@Documented
@Target({ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface InternalApi {}

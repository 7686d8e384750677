package org.intergrid.protocol;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Marks a type, or every public type of a package, that code outside InterGrid may rely on from one
 * release to the next. Every other InterGrid type is internal, even if it is public, and so is a
 * member marked {@link InternalApi}. The protobuf messages are the exception: they only ever gain
 * fields.
 */
@Documented
@Target({ElementType.TYPE, ElementType.PACKAGE})
public @interface PublicApi {}

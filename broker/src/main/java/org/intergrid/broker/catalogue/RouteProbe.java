package org.intergrid.broker.catalogue;

/** Says whether a way into a site works at present. */
public interface RouteProbe {
  boolean answers(QueueRoute route);
}

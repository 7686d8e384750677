package org.intergrid.broker.catalogue;

/** Says whether a way into a site works at present. */
public interface Probe {
  boolean answers(QueueRoute route);
}

package org.intergrid.rma.slurm;

/**
 * Cores on nodes, as a list of blocks. A block is some nodes that follow each other by name, with
 * one weight and as many cores on each. Wide jobs leave and take nodes by the hundred, and a block
 * costs what one node would.
 */
final class NodeBlocks {
  private final int[] firstNodes;
  private final int[] lengths;
  private final int[] cores;
  private int size;
  private int nodes;

  /** An empty list at a site of so many nodes. */
  NodeBlocks(int siteNodes) {
    firstNodes = new int[siteNodes];
    lengths = new int[siteNodes];
    cores = new int[siteNodes];
  }

  void clear() {
    size = 0;
    nodes = 0;
  }

  /** Adds a block, unless it has no cores. */
  void add(int firstNode, int length, int coresEach) {
    if (coresEach > 0) {
      firstNodes[size] = firstNode;
      lengths[size] = length;
      cores[size++] = coresEach;
      nodes += length;
    }
  }

  /** Keeps the blocks that have more than so many cores on each node. */
  void keepAbove(int coresEach) {
    int before = size;
    clear();
    for (int at = 0; at < before; at++) {
      add(firstNodes[at], lengths[at], cores[at] > coresEach ? cores[at] : 0);
    }
  }

  int size() {
    return size;
  }

  int nodes() {
    return nodes;
  }

  int firstNode(int block) {
    return firstNodes[block];
  }

  int length(int block) {
    return lengths[block];
  }

  int coresEach(int block) {
    return cores[block];
  }

  /** Takes a node and its cores. */
  interface Visitor {
    void visit(int node, int cores);
  }

  void forEachNode(Visitor visitor) {
    for (int at = 0; at < size; at++) {
      for (int node = firstNodes[at]; node < firstNodes[at] + lengths[at]; node++) {
        visitor.visit(node, cores[at]);
      }
    }
  }
}

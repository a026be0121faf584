import type { Edge, Node } from './graph.ts';

export interface Search {
  isGoal: (edge: Edge) => boolean;
  /** A whole number above 0. */
  costOf?: (edge: Edge) => number;
  mostCost?: number;
}

interface Chain {
  edge: Edge;
  before: Chain | null;
}

function unwind(chain: Chain | null): Edge[] {
  return chain ? [...unwind(chain.before), chain.edge] : [];
}

/** Dijkstra's search, with a bucket for each cost. Among equals, the samples written first win. */
export function cheapestWay(from: Node, { isGoal, costOf, mostCost = Infinity }: Search): Edge[] | null {
  const buckets: Chain[][] = [];
  const visited = new Set<Node>();
  const visit = (node: Node, cost: number, before: Chain | null): void => {
    if (visited.has(node)) return;
    visited.add(node);
    for (const edge of node.edges) (buckets[cost + (costOf?.(edge) ?? 1)] ??= []).push({ edge, before });
  };

  visit(from, 0, null);
  for (let cost = 1; cost < buckets.length && cost <= mostCost; cost++) {
    const chains = buckets[cost] ?? [];
    const found = chains.find(({ edge }) => isGoal(edge));
    if (found) return unwind(found);
    for (const chain of chains) visit(chain.edge.to, cost, chain);
  }
  return null;
}

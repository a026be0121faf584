import type { Edge, Node } from './graph.ts';

export interface Search {
  isGoal: (edge: Edge) => boolean;
  /** A whole number above 0. */
  costOf?: (edge: Edge) => number;
  mostCost?: number;
}

interface Trail {
  edge: Edge;
  before: Trail | null;
}

function unwind(trail: Trail | null): Edge[] {
  return trail ? [...unwind(trail.before), trail.edge] : [];
}

/** Dijkstra's search, with a bucket for each cost. Among equals, the samples written first win. */
export function cheapestWay(from: Node, { isGoal, costOf, mostCost = Infinity }: Search): Edge[] | null {
  const buckets: Trail[][] = [];
  const visited = new Set<Node>();
  const visit = (node: Node, cost: number, before: Trail | null): void => {
    if (visited.has(node)) return;
    visited.add(node);
    for (const edge of node.edges) (buckets[cost + (costOf?.(edge) ?? 1)] ??= []).push({ edge, before });
  };

  visit(from, 0, null);
  for (let cost = 1; cost < buckets.length && cost <= mostCost; cost++) {
    const trails = buckets[cost] ?? [];
    const found = trails.find(({ edge }) => isGoal(edge));
    if (found) return unwind(found);
    for (const trail of trails) visit(trail.edge.to, cost, trail);
  }
  return null;
}

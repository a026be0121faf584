import type { MarkedChart } from '../atlas/marked-chart.ts';
import type { Drawing } from './drawing.ts';
import { drawOverview } from './overview.ts';
import { drawStep } from './step.ts';

export interface Drawings {
  overview: Drawing;
  steps: Record<string, Drawing>;
}

export async function drawChart(chart: MarkedChart): Promise<Drawings> {
  const steps: Drawings['steps'] = {};
  for (const state of chart.states) if (!state.parent) steps[state.id] = await drawStep(chart, state);
  return { overview: await drawOverview(chart), steps };
}

import { chartRequestSchema } from '../../../shared/contracts/charts.ts';
import { tool } from './tool.ts';

export const renderChart = tool({
  name: 'renderChart',
  description:
    'Draw a result: line for change over time, pie for shares of a whole, bar to compare, scatter for two measures, figure for one number, kpi for one against the period before, combo for bars with a line, waterfall for steps that add up, heatmap or pivot for two labels.',
  input: chartRequestSchema,

  async run(request, _, client) {
    const chart = await client.chart(request);
    return { kind: 'drawn', output: { drawn: true, points: chart.data.length }, chart };
  },
});

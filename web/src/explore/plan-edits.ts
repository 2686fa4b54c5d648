import type { Plan } from '../../../shared/contracts/plans.ts';

export const explorePath = (sourceId: string, plan: Plan): string =>
  `/sources/${sourceId}/explore?${new URLSearchParams({ plan: JSON.stringify(plan) })}`;

export function withoutMeasure(plan: Plan, place: number): Plan {
  const moved = <Part extends { measure?: number }>(parts: Part[] = []): Part[] =>
    parts.flatMap((part) =>
      part.measure === place
        ? []
        : (part.measure ?? -1) > place
          ? { ...part, measure: Number(part.measure) - 1 }
          : part,
    );
  return { ...plan, measures: plan.measures.toSpliced(place, 1), order: moved(plan.order), having: moved(plan.having) };
}

export function withoutGroup(plan: Plan, place: number): Plan {
  const order = plan.order?.flatMap((part) =>
    part.by === place ? [] : (part.by ?? -1) > place ? { ...part, by: Number(part.by) - 1 } : part,
  );
  return { ...plan, by: plan.by?.toSpliced(place, 1), order };
}

import type { StepOf } from '../../../shared/contracts/recipes.ts';
import { markerKey, startsLike } from '../../../shared/values/null-markers.ts';
import { GUARD_STARTS, isGuarded, tidyWhitespace, titleCase, toHalfWidth } from '../../../shared/values/text.ts';
import { columnsNamed, rewriteCells, type StepHandler, textColumnsNamed } from '../work.ts';

export const trim: StepHandler<'trim'> = (step, context) =>
  rewriteCells(
    context,
    textColumnsNamed(context, step.columns),
    (column) => (text) => {
      const tidy = tidyWhitespace(text);
      if (tidy !== text && isGuarded(text)) column.staysText = true;
      return tidy === '' ? null : tidy;
    },
    GUARD_STARTS,
  );

export const halfWidth: StepHandler<'halfWidth'> = (step, context) =>
  rewriteCells(context, textColumnsNamed(context, step.columns), () => toHalfWidth, '');

const CASES: Record<StepOf<'letterCase'>['to'], (text: string) => string> = {
  lower: (text) => text.toLowerCase(),
  upper: (text) => text.toUpperCase(),
  title: titleCase,
};

export const letterCase: StepHandler<'letterCase'> = (step, context) =>
  rewriteCells(context, textColumnsNamed(context, step.columns), () => CASES[step.to]);

export const nullMarkers: StepHandler<'nullMarkers'> = (step, context) => {
  const markers = new Set(step.markers.map((marker) => markerKey(marker.trim())));
  const mayBeMarker = startsLike([...markers]);
  const firsts = [...markers].map((marker) => marker.charAt(0) + marker.toUpperCase().charAt(0)).join('');
  return rewriteCells(
    context,
    columnsNamed(context, step.columns),
    () => (text) => {
      const trimmed = text.trim();
      return mayBeMarker(trimmed) && markers.has(markerKey(trimmed)) ? null : text;
    },
    firsts,
  );
};

import { createContext, use, type ReactElement } from 'react';
import type { Origin } from '../../../shared/base/schema';
import type { Figure } from '../../../shared/devices/costs';
import { useFault } from '../../fields/faults';
import { NumberField, type FieldProps } from '../../fields/fields';
import type { Notation } from '../../fields/notations';

/** What the user says of the figures that they type. */
export const TypedOriginContext = createContext<Origin>('assumed');

/** The figures that were typed here, as against those that came with the sheet. */
const typedFigures = new WeakSet<object>();

function typedFigure(value: number, origin: Origin): Figure {
  const figure = { value, origin, note: null };
  typedFigures.add(figure);
  return figure;
}

/** Gives the typed figures among these fields another origin. */
export function withTypedOrigin<Fields extends object>(fields: Fields, origin: Origin): Fields {
  const typed = Object.entries(fields).filter(([, field]) => typedFigures.has(field));
  return { ...fields, ...Object.fromEntries(typed.map(([name, { value }]) => [name, typedFigure(value, origin)])) };
}

interface FigureFieldProps extends FieldProps {
  notation: Notation;
  figure: Figure | null;
  onChange: (figure: Figure | null) => void;
}

/** A number with its origin shown beneath it. */
export function FigureField({ path, figure, onChange, ...input }: FigureFieldProps): ReactElement {
  const origin = use(TypedOriginContext);
  return (
    <NumberField
      size="xs"
      placeholder="unknown"
      {...input}
      path={`${path}.value`}
      fault={useFault(path)}
      description={figure && !Number.isNaN(figure.value) ? figure.origin : undefined}
      value={figure?.value ?? null}
      onChange={(value) => onChange(value === null ? null : typedFigure(value, origin))}
    />
  );
}

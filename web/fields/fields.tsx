/** Inputs that know their path in a form, and so show their own faults. */
import { Autocomplete, TextInput, type TextInputProps } from '@mantine/core';
import { useEffect, useState, type ReactElement } from 'react';
import { BUILT_IN_CLASSES } from '../../shared/traffic/classes';
import { attempt } from '../attempt';
import { keep, kept } from '../tab-storage';
import { useFault } from './faults';
import type { Notation } from './notations';

export type FieldProps = Pick<
  TextInputProps,
  'id' | 'label' | 'aria-label' | 'description' | 'placeholder' | 'size' | 'w' | 'flex'
> & {
  path: string;
};

/** The hint goes below, so that fields side by side line up. */
export const HINT_BELOW: TextInputProps['inputWrapperOrder'] = ['label', 'input', 'error', 'description'];

export function TextField(
  props: FieldProps & { value: string | null; onChange: (text: string) => void },
): ReactElement {
  const { path, value, onChange, ...input } = props;
  return (
    <TextInput
      {...input}
      inputWrapperOrder={HINT_BELOW}
      value={value ?? ''}
      error={useFault(path)}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}

const CLASS_NAMES = [...BUILT_IN_CLASSES.keys()];

export function ClassNameField(props: FieldProps & { value: string; onChange: (name: string) => void }): ReactElement {
  const { path, ...input } = props;
  return <Autocomplete {...input} size="xs" data={CLASS_NAMES} error={useFault(path)} />;
}

interface Typed {
  text: string;
  value: number | null;
  fault?: string;
}

function read(text: string, notation: Notation, isRequired: boolean): Typed {
  if (text.trim() === '') return { text, value: isRequired ? NaN : null };
  const { value = NaN, error } = attempt(() => notation.read(text));
  return { text, value, fault: error?.message };
}

interface NumberFieldProps extends FieldProps {
  notation: Notation;
  value: number | null;
  /** Gets NaN for text that cannot be read, and for an empty field that is required. */
  onChange: (value: number | null) => void;
  isRequired?: boolean;
  /** Shown when `path` has no fault of its own. */
  fault?: string;
}

/** Keeps the user's own text, readable or not, for as long as the value is the one that it gave. */
export function NumberField(props: NumberFieldProps): ReactElement {
  const { path, notation, value, onChange, isRequired = false, fault, ...input } = props;
  const [typed, setTyped] = useState<(Typed & { notation: Notation }) | null>(() =>
    Number.isNaN(value) ? { ...read(kept<string>(`typed.${path}`) ?? '', notation, true), notation } : null,
  );
  const isCurrent = typed && Object.is(typed.value, value) && (typed.notation === notation || Number.isNaN(value));
  const own = isCurrent ? typed : null;
  // The draft holds only NaN for text that cannot be read, so the text is kept beside it.
  const unreadable = own && Number.isNaN(own.value) ? own.text : null;
  useEffect(() => keep(`typed.${path}`, unreadable), [path, unreadable]);
  const pathFault = useFault(path);
  return (
    <TextInput
      {...input}
      autoComplete="off"
      spellCheck={false}
      inputWrapperOrder={HINT_BELOW}
      value={own?.text ?? (value === null || Number.isNaN(value) ? '' : notation.write(value))}
      error={own?.fault ?? pathFault ?? fault}
      onChange={({ target }) => {
        const next = read(target.value, notation, isRequired);
        setTyped({ ...next, notation });
        onChange(next.value);
      }}
    />
  );
}

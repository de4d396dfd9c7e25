/** The names that scripts and programs rely on, as they are today. */
import { readFileSync } from 'node:fs';
import type { Command } from 'commander';
import Papa from 'papaparse';
import * as library from '../../../shared/library';
import { buildProgram } from '../../cli/program';
import type { Schema } from '../../compatibility/schema-breaks';

/** A command's flags, arguments and variables as a JSON Schema, so that they are compared as a request is. */
function inputsOf({ options, registeredArguments }: Command): Schema {
  const inputs = [
    ...options.flatMap(({ long, short, envVar, mandatory, required, argChoices }) =>
      [long, short, envVar]
        .filter((name) => name !== undefined)
        .map((name) => ({ name, isRequired: mandatory, type: required ? 'string' : 'boolean', argChoices })),
    ),
    ...registeredArguments.map(({ required, variadic, argChoices }, index) => ({
      name: `argument ${index + 1}`,
      isRequired: required,
      type: variadic ? ['string', 'array'] : 'string',
      argChoices,
    })),
  ];
  return {
    properties: Object.fromEntries(inputs.map(({ name, type, argChoices }) => [name, { type, enum: argChoices }])),
    required: inputs.filter(({ isRequired }) => isRequired).map(({ name }) => name),
  };
}

export function describeCommands(command = buildProgram(), name = command.name()): Record<string, Schema> {
  const below = command.commands.map((child) => describeCommands(child, `${name} ${child.name()}`));
  return Object.assign({ [name]: inputsOf(command) }, ...below);
}

export function describeLibrary(): Record<'values' | 'names' | 'builtIns', string[]> {
  const lists = readFileSync('shared/library/index.ts', 'utf8').match(/^export (type )?\{[^}]*\}/gm) ?? [];
  return {
    values: Object.keys(library).toSorted(),
    names: lists.flatMap((list) => list.match(/\w+(?=\s*[,}])/g) ?? []).toSorted(),
    builtIns: [...library.listDevices(), ...library.listPresets()].map(({ id, version }) => `${id}@${version}`),
  };
}

export function csvColumns(csv: string): string[] {
  return Papa.parse<string[]>(csv, { preview: 1, delimiter: ',' }).data[0] ?? [];
}

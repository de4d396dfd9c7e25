/** What holds for every command, so that none has to remember it. */
import { InvalidArgumentError, type Argument, type Command, type Option } from 'commander';

const spellingOf = (choice: string): string => choice.toLowerCase().replaceAll('-', '');

/** So that JSON is json, and what-if is whatIf. */
function acceptAnySpelling(input: Option | Argument): void {
  const choices = input.argChoices;
  if (!choices) return;
  input.argParser((text) => {
    const choice = choices.find((known) => spellingOf(known) === spellingOf(text));
    if (choice === undefined) throw new InvalidArgumentError(`Choose from ${choices.join(', ')}.`);
    return choice;
  });
}

export function applyConventions(command: Command): void {
  [...command.options, ...command.registeredArguments].forEach(acceptAnySpelling);
  // Commander's help does not otherwise say which options are required.
  const required = command.options.filter(({ mandatory }) => mandatory).map(({ flags }) => flags);
  command.usage([...required, command.usage()].join(' '));
  command.commands.forEach(applyConventions);
}

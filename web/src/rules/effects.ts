// Which options matter under some rules. The conditions are the server's: this file only reads them.
import { setup } from "../shared/setup";
import type { Option, Rules, Value } from "../shared/types";

/** Rules that a browser stored before an option existed lack it, and mean its default. */
export function valueIn(rules: Rules, name: string): Value {
  return (rules[name] ?? setup.presets.standard?.[name]) as Value;
}

export function optionNamed(name: string): Option {
  return setup.options.find((option) => option.name === name) as Option;
}

function holds(wanted: Option["when"][number], rules: Rules): boolean {
  return Object.entries(wanted).every(([name, values]) => values.includes(valueIn(rules, name)));
}

export function hasEffect(option: Option, rules: Rules): boolean {
  return option.when.some((wanted) => holds(wanted, rules));
}

export function optionsWithEffect(rules: Rules): Option[] {
  return setup.options.filter((option) => hasEffect(option, rules));
}

/** The one value that stands for this one and for any that come to the same thing under these rules. */
export function meaning({ name, alike }: Option, rules: Rules, value = valueIn(rules, name)): Value {
  return alike?.values.includes(value) && holds(alike.case, rules) ? (alike.values[0] as Value) : value;
}

/** The options that have an effect under `rules`, and would have another with their values in `others`. */
export function differing(rules: Rules, others: Rules): Option[] {
  return optionsWithEffect(rules).filter(
    (option) => meaning(option, rules) !== meaning(option, rules, valueIn(others, option.name)),
  );
}

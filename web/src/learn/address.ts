// Rules in a link: a preset, then what differs from it, as in `standard,target:1000`.
import { type Game, gameOf } from "../rules/games";
import { differences, nearestPreset } from "../rules/words";
import { addressOf } from "../shared/addresses";
import { setup } from "../shared/setup";
import type { Rules, Value } from "../shared/types";

export function spellRules(rules: Rules): string {
  const preset = nearestPreset(rules);
  return [preset, ...differences(rules, preset).map(({ name }) => `${name}:${rules[name]}`)].join(",");
}

/** The rules that a link spells. They are not checked here, since the server says what is wrong with them. */
export function readRules(spelt: string): Rules {
  const [preset = "", ...options] = spelt.split(",");
  const value = (text: string): Value => (/^(true|false|0|[1-9]\d*)$/.test(text) ? JSON.parse(text) : text);
  const pairs = options.map((option) => option.split(":")).map(([name, text = ""]) => [name, value(text)]);
  return { ...Object.fromEntries(pairs), preset };
}

export function gameSpelt(spelt: string): Game {
  const rules = readRules(spelt);
  return gameOf({ ...setup.presets[String(rules.preset)], ...rules });
}

export function speltRulesAddress(spelt: string, versus = ""): string {
  const encoded = (text: string) => encodeURIComponent(text).replace(/%2C|%3A/g, decodeURIComponent);
  return addressOf(`/rules?of=${encoded(spelt)}${versus && `&vs=${encoded(versus)}`}`);
}

export function rulesAddress(rules: Rules): string {
  return speltRulesAddress(spellRules(rules));
}

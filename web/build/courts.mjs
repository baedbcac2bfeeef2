// The court figures come from SVG-cards, under the LGPL. They stay in files of their own, beside their licence.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";

const PACKAGE = "node_modules/svg-cards";
const SUITS = { S: "spade", H: "heart", D: "diamond", C: "club" };
const RANKS = { J: "jack", Q: "queen", K: "king" };
const NOTICE = `The figures in this folder are from SVG-cards 4.0.2, copyright 2005 David Bellot and 2016, 2017 Huub de Beer.
Each was cut out of svg-cards.svg, in the npm package svg-cards, without its frame, indices and pips.
They remain under the licence below, and you may replace them.`;

/** The element `<g id="…">`, up to its own closing tag. */
function group(source, id) {
  const opening = source.match(new RegExp(`<g [^>]*id="${id}"`));
  if (!opening) throw new Error(`svg-cards has no group ${id}`);
  const rest = source.slice(opening.index);
  let depth = 0;
  for (const tag of rest.matchAll(/<g\b[^>]*(?<!\/)>|<\/g>/g)) {
    depth += tag[0] === "</g>" ? -1 : 1;
    if (depth === 0) return rest.slice(0, tag.index + tag[0].length);
  }
  throw new Error(`svg-cards does not close the group ${id}`);
}

/** The drawing with each style turned into attributes, since our Content-Security-Policy forbids inline styles. */
function withoutStyles(svg) {
  const attribute = (rule) => rule.replace(/^\s*([\w-]+)\s*:\s*(.*?)\s*$/, '$1="$2"');
  return svg.replace(/style="([^"]*)"/g, (_, rules) => (rules.match(/[^;]+:[^;]+/g) ?? []).map(attribute).join(" "));
}

export function writeCourts(folder) {
  const source = readFileSync(`${PACKAGE}/svg-cards.svg`, "utf8");
  mkdirSync(folder);
  for (const [suit, suitName] of Object.entries(SUITS)) {
    for (const [rank, rankName] of Object.entries(RANKS)) {
      const card = group(source, `${suitName}_${rankName}`);
      const halves = [...card.matchAll(new RegExp(`<use [^>]*href="#(${rankName}_\\d)"[^>]*/>`, "g"))];
      const svg =
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 169 245">' +
        `<!-- From SVG-cards, under the LGPL: see LICENSE.txt --><defs>${group(source, halves[0][1])}</defs>` +
        `${card.match(/^<g[^>]*>/)[0]}${halves.map((half) => half[0]).join("")}</g></svg>`;
      writeFileSync(`${folder}/${rank}${suit}.svg`, withoutStyles(svg));
    }
  }
  writeFileSync(`${folder}/LICENSE.txt`, `${NOTICE}\n\n${readFileSync(`${PACKAGE}/LICENSE`, "utf8")}`);
}

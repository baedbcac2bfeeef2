import type { HandOrder } from "../cards/sorting";
import { Kept } from "./store";
import type { Pace } from "./types";

export interface Settings {
  /** Null means the browser's own language. */
  language: string | null;
  name: string;
  pace: Pace;
  /** The bots' level. Null means the server's default. */
  level: string | null;
  handOrder: HandOrder;
  clockwise: boolean;
  largePack: boolean;
  runningCount: boolean;
  fourColours: boolean;
  sound: boolean;
  vibration: boolean;
  autoplay: boolean;
  twoTaps: boolean;
  /** The choices last made on a partner card, which the next table starts with. */
  partnerCard: Record<string, string>;
}

export const settings = new Kept<Settings>("settings", {
  language: null,
  name: "",
  pace: "normal",
  level: null,
  handOrder: "strong_left",
  clockwise: false,
  largePack: false,
  runningCount: false,
  fourColours: false,
  sound: true,
  vibration: true,
  autoplay: false,
  twoTaps: false,
  partnerCard: {},
});

import { roundFrom } from "./seats";
import { settings } from "./settings";
import type { Seat } from "./types";

type Place = "bottom" | "right" | "top" | "left";
const ANTICLOCKWISE: Place[] = ["bottom", "right", "top", "left"];
const CLOCKWISE: Place[] = ["bottom", "left", "top", "right"];

/** Where a seat is drawn. A reader who plays clockwise sees the same table in a mirror. */
export function placeOf(seat: Seat, viewer: Seat | null): Place {
  const places = settings.get().clockwise ? CLOCKWISE : ANTICLOCKWISE;
  return places[roundFrom(viewer ?? "S").indexOf(seat)] as Place;
}

import { Connection } from "./connection";
import type { Link, Listener } from "./link";

export function connect(id: string, listener: Listener): Link {
  return new Connection(id, listener);
}

import { isLocal } from "../offline/ids";
import { LocalLink } from "../offline/LocalLink";
import { Connection } from "./connection";
import type { Link, Listener } from "./link";

export function connect(id: string, listener: Listener): Link {
  return isLocal(id) ? new LocalLink(id, listener) : new Connection(id, listener);
}

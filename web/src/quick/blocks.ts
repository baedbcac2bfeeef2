import { useEffect, useState } from "preact/hooks";
import { me } from "../players/me";
import { request } from "../shared/api";
import { attempt } from "../shared/Toasts";

/** Makes a change that is safe to repeat, and then reads the list again. */
export type Change = (method: string, path: string, body?: object) => Promise<void>;

/** A list that blocking and unblocking change. It is read again whenever `stamp` does, and is empty for a non-player. */
export function useBlockList<T>(path: string, stamp = ""): [T[], Change] {
  const [list, setList] = useState<T[]>([]);
  const load = () => request<T[]>("GET", path, { retry: true }).then(setList);
  useEffect(() => {
    if (me.get()) attempt(load());
  }, [path, stamp]);
  const change: Change = async (method, path, body) => {
    await attempt(request(method, path, { body, retry: true }).then(load));
  };
  return [list, change];
}

import { useEffect, useState } from "preact/hooks";
import { engine } from "../offline/engine";
import { request } from "../shared/api";
import { useValue } from "../shared/store";

const PATIENCE_MS = 2500;

interface Tried<T> {
  answer?: T;
  error?: unknown;
}

/**
 * The server's answer or refusal to something that is not saved yet. It is null until this very body is answered,
 * and empty while an engine that is slow to start keeps it waiting, so that the form can be saved meanwhile.
 * The question is put again whenever `when` changes, or this browser's engine becomes ready to answer it.
 */
export function useTrial<T>(path: string, body: object | null, when: unknown, delay = 0): Tried<T> | null {
  const [tried, setTried] = useState<(Tried<T> & { of: string }) | null>(null);
  const ready = useValue(engine).phase === "ready";
  const of = JSON.stringify(body);
  useEffect(() => {
    if (!body) return;
    let wanted = true;
    const ask = () =>
      request<T>("POST", path, { body, patience: PATIENCE_MS }).then(
        (answer) => wanted && setTried({ of, answer }),
        (error) => wanted && setTried({ of, error }),
      );
    const stopWaiting = () => {
      if (["loading", "starting"].includes(engine.get().phase)) setTried((last) => (last?.of === of ? last : { of }));
    };
    const timers = [setTimeout(ask, delay), setTimeout(stopWaiting, delay + PATIENCE_MS)];
    return () => {
      timers.forEach(clearTimeout);
      wanted = false;
    };
  }, [of, when, ready]);
  return tried?.of === of ? tried : null;
}

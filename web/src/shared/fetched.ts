import { useEffect, useState } from "preact/hooks";
import { t } from "../i18n";
import { explain } from "../i18n/words";
import { Failure, request } from "./api";

interface Got<T> {
  value?: T;
  error?: unknown;
}

function shown<T>(got: Got<T> | null): [T | null, string] {
  if (!got) return [null, t("connection.opening")];
  return [got.value ?? null, got.error ? explain(got.error) : ""];
}

/**
 * The answer to a GET. While it loads or after it fails, the answer is null and the string says why. It is asked again
 * whenever `turn` changes, and the last answer stays meanwhile. With no path, nothing is asked.
 */
export function useFetched<T>(path: string | null, turn?: unknown, token?: string): [T | null, string] {
  return shown(useGot<T>(path, turn, token));
}

function useGot<T>(path: string | null, turn?: unknown, token?: string): Got<T> | null {
  const [got, setGot] = useState<(Got<T> & { path: string }) | null>(null);
  useEffect(() => {
    if (!path) return;
    let wanted = true;
    const load = () =>
      request<T>("GET", path, { token, retry: true }).then(
        (value) => wanted && setGot({ path, value }),
        (error) => wanted && setGot({ path, error }),
      );
    // The Back button can restore this page from memory, with an answer that is out of date.
    const reload = (event: PageTransitionEvent) => event.persisted && load();
    load();
    addEventListener("pageshow", reload);
    return () => {
      wanted = false;
      removeEventListener("pageshow", reload);
    };
  }, [path, turn, token]);
  return got?.path === path ? got : null;
}

/** The latest answer to a GET that is repeated while the page is in view. If a repeat fails, the last answer stays. */
export function usePolled<T>(path: string | null, everyMs: number): T | null {
  const [answer, setAnswer] = useState<T | null>(null);
  useEffect(() => {
    if (!path) return;
    const load = () => document.hidden || request<T>("GET", path).then(setAnswer, () => {});
    const timer = setInterval(load, everyMs);
    load();
    return () => clearInterval(timer);
  }, [path, everyMs]);
  return path ? answer : null;
}

/** Like `useFetched`, for a question that is posted, and asked again when its body changes. With no body, nothing is asked. */
export function useAnswer<T>(path: string, body: object | null): [T | null, string] {
  const question = JSON.stringify([path, body]);
  const [got, setGot] = useState<(Got<T> & { question: string }) | null>(null);
  useEffect(() => {
    let wanted = true;
    if (body)
      request<T>("POST", path, { body, retry: true }).then(
        (value) => wanted && setGot({ question, value }),
        (error) => wanted && setGot({ question, error }),
      );
    return () => {
      wanted = false;
    };
  }, [question]);
  return shown(got?.question === question ? got : null);
}

/**
 * Like `useFetched`, for an answer that the server is still working out. It is asked again `pauseMs` after each one that
 * is `unfinished`, and after an outage. The number counts the repeats.
 */
export function useAwaited<T>(
  path: string,
  pauseMs: number,
  unfinished: (answer: T, repeats: number) => boolean,
): [T | null, string, number] {
  const [repeats, setRepeats] = useState(0);
  const got = useGot<T>(path, repeats);
  useEffect(() => {
    const again = got?.value ? unfinished(got.value, repeats) : got?.error instanceof Failure && got.error.temporary;
    const timer = again ? setTimeout(setRepeats, pauseMs, repeats + 1) : undefined;
    return () => clearTimeout(timer);
  }, [got]);
  return [...shown(got), repeats];
}

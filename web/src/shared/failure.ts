import type { Params } from "./types";

/** The status of a request that this device could not store. Only the player can mend that, so they are told. */
export const NOT_STORED = 507;

/** A request that the server refused, or that got no answer at all, in which case the status is 0. */
export class Failure extends Error {
  constructor(
    readonly status: number,
    message = "",
    readonly reason = "",
    readonly params: Params = {},
  ) {
    super(message);
  }

  /** Whether the same request might succeed in a moment. */
  get temporary(): boolean {
    // A full server stays full for minutes. The player is told so, and a crowd of retries would only slow its tables.
    if (this.reason === "no_room_for_tables") return false;
    return this.status === 0 || (this.status >= 502 && this.status !== NOT_STORED);
  }
}

/** The answer if it is a success. Otherwise it throws the refusal. */
export async function accepted(answer: Response): Promise<Response> {
  if (answer.ok) return answer;
  const error = await answer.json().catch(() => ({}));
  throw new Failure(answer.status, error.message, error.reason, error.params);
}

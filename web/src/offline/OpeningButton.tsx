import type { ComponentProps } from "preact";
import { t } from "../i18n";
import { openingTable } from "../shared/opening";
import { useValue } from "../shared/store";
import { engine } from "./engine";

/** A button that opens a table. While one waits for the engine, which can take long, it says so and opens no second. */
export function OpeningButton({ children, disabled, ...rest }: ComponentProps<"button">) {
  const [asked, { phase }] = [useValue(openingTable), useValue(engine)];
  const waiting = asked && phase !== "idle" && phase !== "ready";
  return (
    <button type="button" {...rest} disabled={disabled || waiting} aria-busy={waiting}>
      {waiting ? t("connection.opening") : children}
    </button>
  );
}

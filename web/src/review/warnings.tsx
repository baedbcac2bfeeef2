// What is doubtful in an uploaded record: an ignored field, a false proof or a deal left out.
import { t } from "../i18n";
import { refusal } from "../i18n/words";
import { Failure } from "../shared/api";
import { Icon } from "../shared/Icon";
import type { Params } from "../shared/types";

const PREFIX = "warning_";

function worded(warning: Params): string {
  const words = refusal(String(warning.cause), warning);
  return warning.at_deal ? t("news.by", { name: t("result.deal", { number: warning.at_deal }), words }) : words;
}

/** The warning that came with the refusal of a record, since it is often the cause. */
export function warningsOf(error: unknown): Params[] {
  const params = Object.entries(error instanceof Failure ? error.params : {});
  const own = params.filter(([name]) => name.startsWith(PREFIX));
  return own.length ? [Object.fromEntries(own.map(([name, value]) => [name.slice(PREFIX.length), value]))] : [];
}

export function Warnings({ of: warnings }: { of: readonly Params[] }) {
  if (!warnings.length) return null;
  return (
    <div class="record-warnings" role="alert">
      {warnings.map(worded).map((text) => (
        <p key={text}>
          <Icon name="warning" />
          <span>{text}</span>
        </p>
      ))}
    </div>
  );
}

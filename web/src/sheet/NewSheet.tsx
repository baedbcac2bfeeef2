import { RulesPicker } from "../home/RulesPicker";
import { t } from "../i18n";
import { houseRules, inFull } from "../rules/houseRules";
import { currentRulesName } from "../rules/words";
import { request } from "../shared/api";
import { useLeaving } from "../shared/leaving";
import { PageHeader } from "../shared/PageHeader";
import { useValue } from "../shared/store";
import type { Rules, Sent } from "../shared/types";
import { HeadingForm } from "./HeadingForm";
import { rememberSheet } from "./keeper";
import type { Heading } from "./types";

export async function openSheet({ names, first_dealer }: Heading, rules: Rules): Promise<void> {
  const body = { names, first_dealer, rules };
  const { id, token } = await request<Sent["OpenedSheet"]>("POST", "/page/sheets", { body });
  rememberSheet(id, token);
  location.assign(`/sheet/${id}`);
}

export function NewSheet() {
  const rules = inFull(useValue(houseRules).current);
  const [opening, leave] = useLeaving();
  return (
    <main class="scoring">
      <PageHeader title={t("home.score")} />
      <section class="paper panel stack">
        <h2>{t("sheet.new")}</h2>
        <HeadingForm
          heading={{ names: {}, first_dealer: "S" }}
          action={t("sheet.start")}
          busy={opening}
          onSubmit={(heading) => leave(openSheet(heading, rules))}
        />
        <p class="help">{t("sheet.rules", { rules: currentRulesName(), target: Number(rules.target) })}</p>
      </section>
      <RulesPicker />
    </main>
  );
}

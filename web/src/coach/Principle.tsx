import { explanation } from "../i18n/words";
import { Icon } from "../shared/Icon";

/** The maxim behind one of the coach's reasons, if it has one. */
export function Principle({ code }: { code: string | null }) {
  if (!code) return null;
  return (
    <p class="principle">
      <Icon name="bulb" /> {explanation({ code: `principle_${code}`, params: {} }, {})}
    </p>
  );
}

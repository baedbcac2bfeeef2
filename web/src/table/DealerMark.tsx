import { t } from "../i18n";

/** The dealer's button. It shows the pack face down, because a letter would be read as a card and a suit as trumps. */
export function DealerMark() {
  return (
    <span class="dealer" role="img" aria-label={t("seat.dealer")} title={t("seat.dealer")}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        {[-30, -4, 22].map((angle) => (
          <rect key={angle} x="7.5" y="4.5" width="9" height="13.5" rx="1.5" transform={`rotate(${angle} 12 19)`} />
        ))}
        <rect
          x="9.3"
          y="6.3"
          width="5.4"
          height="9.9"
          rx=".6"
          transform="rotate(22 12 19)"
          fill="#cf2030"
          stroke="none"
        />
      </svg>
    </span>
  );
}

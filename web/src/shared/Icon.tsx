const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  down: "M5 9l7 7 7-7",
  first: "M18 5l-7 7 7 7M6 5v14",
  last: "M6 5l7 7-7 7M18 5v14",
  undo: "M9 5l-5 5 5 5M4 10h10.5a5 5 0 010 10H11",
  bulb: "M9 16.5c0-2.5-3-3.5-3-7.5a6 6 0 0112 0c0 4-3 5-3 7.5zM10 20.5h4",
  eye: "M2.5 12C5 7.5 8 5.5 12 5.5s7 2 9.5 6.5C19 16.5 16 18.5 12 18.5s-7-2-9.5-6.5zM12 14.5a2.5 2.5 0 100-5 2.5 2.5 0 000 5z",
  chart: "M4 4v16h16M8 15l4-6 3 3 5-6",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 12.5l4.5 4.5L19 7.5",
  menu: "M4 7h16M4 12h16M4 17h16",
  home: "M4 11l8-7 8 7M6 10v10h4.5v-6h3v6H18V10",
  book: "M12 6.5C10 5 7 4.5 4 5v13c3-.5 6 0 8 1.5 2-1.5 5-2 8-1.5V5c-3-.5-6 0-8 1.5zm0 0v13",
  chat: "M4 5h16v11h-9l-4.5 4v-4H4z",
  sliders: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4.5v5M9 14.5v5",
  download: "M12 4v11m-5-4.5l5 5 5-5M5 20h14",
  upload: "M12 16V5m-5 4.5l5-5 5 5M5 20h14",
  trash: "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13",
  bot: "M5 9h14v10H5zM12 9V5.5m0 0V5M9.5 13v1.5m5-1.5v1.5M2.5 13v2.5m19-2.5v2.5",
  person: "M12 11a3.5 3.5 0 100-7 3.5 3.5 0 000 7zM5 20c.5-4 3-6 7-6s6.5 2 7 6",
  plus: "M12 5v14M5 12h14",
  swap: "M4 8h15m-4-4l4 4-4 4M20 16H5m4-4l-4 4 4 4",
  help: "M9 9a3 3 0 114.5 2.6c-1 .6-1.5 1.2-1.5 2.4m0 4v.1",
  shield: "M12 3l7.5 3v6c0 4.5-3 7.5-7.5 9-4.5-1.5-7.5-4.5-7.5-9V6zM8.5 12l2.5 2.5 4.5-5",
  warning: "M12 4l9 16H3zM12 10v4.5m0 2.5v.1",
  share: "M12 15V4M8 7.5l4-4 4 4M7 11H5v9h14v-9h-2",
  print: "M7 8V4h10v4M7 17H4V8h16v9h-3M7 13h10v7H7z",
  pencil: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  partnerCard: "M3.5 5.5h17v13h-17zM7.5 10h9M7.5 14h5.5",
  clock: "M12 21a9 9 0 100-18 9 9 0 000 18zM12 7v5l3 2",
  calendar: "M4 6h16v14H4zM4 10.5h16M8.5 3.5v4m7-4v4M8 14.5h2.5v2H8z",
  people:
    "M9 11a3.2 3.2 0 100-6.4A3.2 3.2 0 009 11zM2.5 19.5C3 16 5.5 14 9 14s6 2 6.5 5.5M15.5 5a3.2 3.2 0 010 5.7M18 14.5c2 .8 3.2 2.5 3.5 5",
  bolt: "M13.5 3L5 13.5h6L10.5 21 19 10.5h-6z",
  flame: "M12 2.5c1 4.5 7 6.5 7 12a7 7 0 01-14 0c0-2.2 1-3.8 2.3-5 .4 1.4 1 2.2 2 2.5-.3-4 .4-7 2.7-9.5z",
  podium: "M9 20V5h6v15M9 10H3v10h18v-7h-6",
  cards: "M10 4h10v14H10zM7 7.5L3 8.7 6.6 21l3-.8",
  globe: "M12 21a9 9 0 100-18 9 9 0 000 18zM3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18z",
};
export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface ButtonProps {
  icon: IconName;
  label: string;
  disabled?: boolean;
  onClick: () => void;
}

export function IconButton({ icon, label, disabled, onClick }: ButtonProps) {
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} disabled={disabled} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}

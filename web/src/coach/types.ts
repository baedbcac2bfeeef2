// Our names for what the coach's routes send.
import type { Sent } from "../shared/types";

export type Progress<T> = Omit<Sent["ProgressShape_Hint_"], "answer"> & { answer: T | null };
export type Coded = Sent["Coded"];
export type Contents = Sent["Contents"];
export type Position = Sent["Position"];
export type LaidOut = Omit<Sent["LaidOutDeal"], "actions"> & { actions: Move[] };
export type Judgement = Sent["Judgement"];
export type BetterLine = Sent["BetterLine"];
export type Prospect = Sent["Prospect"];
/** `standIn` marks what a bot did in a person's seat. The review adds it, since that depends on who is reading. */
export type Move = Sent["CallShape"] & { standIn?: boolean };
export type Step = Sent["Step"] & Move;
export type Review = Sent["Review"];
export type Moment = Sent["Moment"];
export type Summary = Sent["Summary"];
export type Hint = Sent["Hint"];
export type Offer = Sent["Offer"];
export type Advice = Sent["Advice"];
export type TakeAdvice = Sent["TakeAdvice"];

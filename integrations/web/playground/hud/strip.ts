// The buttons at the foot of the picture: the avatar's menu, the answers to a question, or a way to begin.
import type { Choice, Command } from "drama-princess";
import { button, element } from "report/words.js";
import { byId, capitalised, setText, spoken } from "../browser.js";
import type { Looks } from "../looks.js";
import type { Player } from "../player.js";
import type { Story } from "../story.js";

const [MOST_CHOICES, MOST_PER_OBJECT, MOST_TASKS] = [7, 3, 2];
/** For how many milliseconds a visitor is told what the world is. */
const WELCOME = 40_000;

interface Entry {
  label: string;
  detail?: string;
  act: () => void;
}

interface Offer {
  kind: "question" | "cutscene" | "menu" | "welcome";
  caption: string;
  entries: Entry[];
}

const keyOf = ({ label, detail }: Entry) => `${label}\n${detail}`;

/** The offers of the approached object lead. Then comes the nearest of each of `first`, and then what is nearest. */
function shortlist(menu: Choice[], { first = [], hide = [] }: NonNullable<Looks["menu"]>, approached: string | null): Choice[] {
  const place = ({ behaviour }: Choice) => [...first, behaviour].indexOf(behaviour);
  const shown = menu.filter(({ behaviour }) => !hide.includes(behaviour));
  const of = (object: string | null) => shown.filter((it) => it.object === object).sort((a, b) => place(a) - place(b));
  const objects = [...new Set(shown.flatMap(({ object }) => object ?? []))];
  const tasks = of(null).slice(0, MOST_TASKS);
  const wanted = new Set([
    ...(approached === null ? [] : of(approached).slice(0, MOST_PER_OBJECT)),
    ...first.flatMap((behaviour) => shown.find((it) => it.behaviour === behaviour) ?? []),
    ...objects.flatMap((object) => of(object).slice(0, MOST_PER_OBJECT)),
  ]);
  return [...[...wanted].filter((it) => !tasks.includes(it)).slice(0, MOST_CHOICES - tasks.length), ...tasks];
}

export class Strip {
  #entries: Entry[] = [];
  #isNewHere = true;
  /** The last line that was said by or to the avatar, or in a cut-scene. */
  #subtitle: { text: string; until: number } | undefined;

  constructor(private readonly story: Story, private readonly player: Player, private readonly looks: Looks, private readonly about: string) {
    player.selectedAnother.listen(() => (this.#isNewHere = false));
    story.jumped.listen(() => (this.#subtitle = undefined));
    story.happened.listen((events) => {
      for (const it of events) {
        if (it.event !== "say") continue;
        const { avatar } = player;
        const isHeard = (avatar !== null && [it.actor, it.to].includes(avatar)) || story.stage.actor(it.actor).goal?.source === "cutscene";
        if (isHeard) this.#subtitle = { text: `${capitalised(spoken(it.actor))}: “${it.text}”`, until: it.t + it.for };
      }
    });
  }

  #offer(): Offer {
    const { story, story: { stage }, player, player: { avatar } } = this;
    const send = (command: Command) => () => story.apply(command);
    const subtitle = this.#subtitle && this.#subtitle.until > stage.time ? this.#subtitle.text : "";
    const skips = stage.performances().map(({ performance, cutscene }) =>
      ({ label: "Skip the cut-scene", detail: spoken(cutscene), act: send({ cmd: "skip_cutscene", performance }) }));
    const [question] = stage.questions();
    if (question) {
      const options = question.options.length > 0 ? question.options : [{ text: `Answer “${spoken(question.name)}”`, value: true }];
      const answers = options.map(({ text, value }) => ({ label: text ?? String(value), act: send({ cmd: "answer", name: question.name, value, to: question.actor }) }));
      return { kind: "question", caption: this.#subtitle?.text ?? "", entries: [...answers, ...skips] };
    }
    if (skips.length > 0) return { kind: "cutscene", caption: subtitle, entries: skips };
    if (avatar === null) {
      const names = new Set([player.usualAvatar, player.selected].flatMap((name) => name ?? []));
      return { kind: "welcome", caption: this.#isNewHere && performance.now() < WELCOME ? this.about : "", entries: [...names].map((name) => ({ label: `Play as ${spoken(name)}`, act: () => player.become(name) })) };
    }
    const { invitation } = stage.actor(avatar);
    if (invitation) {
      const entries = [{ label: "Yes", act: send({ cmd: "accept", actor: avatar }) }, { label: "No", act: send({ cmd: "decline", actor: avatar }) }];
      return { kind: "question", caption: `${capitalised(spoken(invitation.from ?? ""))} invites you: ${spoken(invitation.behaviour)}?`, entries };
    }
    const entries = shortlist(stage.menu(avatar), this.looks.menu ?? {}, player.approached).map(({ label, behaviour, object }) =>
      ({ label: capitalised(label.replaceAll("_", " ")), detail: spoken(object ?? "alone"), act: send({ cmd: "choose", actor: avatar, behaviour, object }) }));
    return { kind: "menu", caption: subtitle, entries };
  }

  update(): void {
    const [strip, { kind, caption, entries }] = [byId("strip"), this.#offer()];
    setText(byId("caption"), caption);
    const isSameKind = strip.className === kind;
    // A button must not move away from under the pointer, or change its digit because of a passer-by.
    if (isSameKind && kind === "menu" && matchMedia("(hover: hover)").matches && strip.querySelector("button:hover")) return;
    const fresh = new Map(entries.map((it) => [keyOf(it), it]));
    const added = [...fresh.values()].filter((it) => !this.#entries.map(keyOf).includes(keyOf(it)));
    // What the player has walked up to comes first, though.
    const hasArrived = added.includes(entries[0]) && entries[0].detail === spoken(this.player.approached ?? "");
    const kept = isSameKind && kind === "menu" && !hasArrived ? [...this.#entries.flatMap((it) => fresh.get(keyOf(it)) ?? added.shift() ?? []), ...added] : entries;
    const isUnchanged = isSameKind && kept.map(keyOf).join() === this.#entries.map(keyOf).join();
    this.#entries = kept;
    if (isUnchanged) return;
    const focused = [...strip.children].findIndex((it) => it === document.activeElement);
    strip.className = kind;
    strip.replaceChildren(...kept.map(({ label, detail = "" }, index) =>
      button("", () => this.pick(index), element("kbd", "", String(index + 1)), element("b", "", label), element("small", "", detail))));
    if (focused >= 0) ((strip.children[isSameKind ? focused : 0] as HTMLElement | undefined) ?? byId("picture")).focus({ preventScroll: true });
  }

  pick(index: number): void {
    this.#entries.at(index)?.act();
    this.update();
  }
}

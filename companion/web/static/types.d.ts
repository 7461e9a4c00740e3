// Types that every script may name. `Api` is made from the server's Structs by `make lint`.

/** A hub sends only the fields of `Api.DeskState`, so a page that it serves asks `is_hub` first. */
type State = Api.TableState;
type Side = Api.Side;
type Teams = State["teams"];
type Command = Api.Post["/api/commands"]["body"];
/** Any command's field may be read from an offer's, and is undefined if that one lacks it. */
type Offer = Api.OfferedCommand & { command: AllFields<Api.OfferedCommand["command"]> };
type AllFields<Union> = {
  [Key in Union extends unknown ? keyof Union : never]?: FieldOf<Union, Key>;
};
type FieldOf<Union, Key> = Union extends unknown ? Union[Key & keyof Union] : never;

/** Whatever may stand in a template: text, a template, a list of them, or nothing. */
type View = unknown;
type WordsFor<Key extends string> = Partial<Record<Key, string>>;
/** An event, as a listener on an element of this kind gets it. */
type On<Target, Kind = Event> = Kind & { currentTarget: Target };

// The parts of lit-html that common/page.js uses.
declare module "*/lit-html.js" {
  export function html(strings: TemplateStringsArray, ...values: unknown[]): object;
  export function svg(strings: TemplateStringsArray, ...values: unknown[]): object;
  export function render(view: View, container: Element): void;
  export const nothing: symbol;
}
declare module "*/directive.js" {
  export class Directive {}
  export function directive<Values extends unknown[]>(
    kind: new () => { update(part: never, values: Values): void },
  ): (...values: Values) => object;
}
declare module "*/directives/keyed.js" {
  export function keyed(key: unknown, view: View): object;
}
declare module "*/directives/live.js" {
  export function live(value: string | boolean): object;
}
declare module "*/directives/repeat.js" {
  export function repeat<Item>(
    items: Item[],
    keyOf: (item: Item) => unknown,
    view: (item: Item) => View,
  ): object;
}

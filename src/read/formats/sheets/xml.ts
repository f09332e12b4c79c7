import { Parser } from 'htmlparser2';
import { enforceLimit } from '../../../core/limits';

export type Attributes = Record<string, string | undefined>;

/** Names come without their namespace's prefix. `parent` is the element around the one that opens. */
export interface XmlVisitor {
  open?(name: string, attributes: Attributes, parent: string | undefined): void;
  /** `path` lists the open elements, innermost last. */
  text?(text: string, path: string[]): void;
  close?(name: string): void;
}

const withoutPrefix = (name: string): string => name.slice(name.indexOf(':') + 1);

/** Walks a document without building it. */
export function visitXml(xml: string, visitor: XmlVisitor): void {
  const path: string[] = [];
  let attributes: Attributes = {};
  const parser = new Parser(
    {
      onattribute: (name, value) => void (attributes[withoutPrefix(name)] = value),
      onopentag(tag) {
        const name = withoutPrefix(tag);
        visitor.open?.(name, attributes, path.at(-1));
        attributes = {};
        enforceLimit('nesting', path.push(name));
      },
      ontext: (text) => visitor.text?.(text, path),
      onclosetag(tag) {
        path.pop();
        visitor.close?.(withoutPrefix(tag));
      },
    },
    { xmlMode: true },
  );
  parser.end(xml);
}

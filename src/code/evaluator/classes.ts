// The program's own classes and their instances.
import { is, type Class, type Instance, type Value } from './values';

const DEEPEST_INHERITANCE = 8;

/** The class and those of the program that it derives from, nearest first. */
export function ancestorsOf(owner: Class, depth = 0): Class[] {
  const bases = depth < DEEPEST_INHERITANCE ? owner.bases.filter((base) => is(base, 'class')) : [];
  return [...new Set([owner, ...bases.flatMap((base) => ancestorsOf(base, depth + 1))])];
}

/** A method comes bound to its owner. */
export function memberOf(owner: Class | Instance, name: string, classes?: Class[]): Value | undefined {
  if (owner.type === 'instance' && !classes && owner.members.has(name)) return owner.members.get(name);
  const searched = classes ?? ancestorsOf(owner.type === 'class' ? owner : owner.of);
  const member = searched.find(({ members }) => members.has(name))?.members.get(name);
  if (!is(member, 'function')) return member;
  const { decorators } = member.definition;
  const isBound = owner.type === 'instance' || decorators.includes('classmethod');
  return isBound && !decorators.includes('staticmethod') ? { ...member, self: owner } : member;
}

export function instanceOf(of: Class): Instance {
  return { type: 'instance', of, members: new Map() };
}

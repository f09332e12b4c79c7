// Looking at a page that a browser has drawn.
import path from 'node:path';
import axe from 'axe-core';
import { root } from './workspace';

export const shot = (name) => ({
  path: path.join(root, 'out/screenshots', `${name.replaceAll(' ', '-').toLowerCase()}.png`),
});

export async function accessibilityFaults(frame) {
  await frame.evaluate(axe.source);
  const { violations } = await frame.evaluate('axe.run(document, { iframes: false })');
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`);
}

// What the user should know about a workspace's ledger and config.
import { count, plural } from '../../present/format';
import { matcher } from '../../trials/scope';
import { sizeOfSource, type Source } from '../../trials/trial';
import { ledgerPath } from '../files/paths';
import type { Workspace } from './workspace';

const MOST_NAMED = 5;
/** From about here on, reading format 1 is felt in every audit. */
const MANY_OLD_TRIALS = 10_000;

const sizeOfAll = (sources: Source[]): number => sources.reduce((sum, source) => sum + sizeOfSource(source), 0);

function damageNotes({ damaged }: Workspace): string[] {
  return damaged.slice(0, MOST_NAMED).map(({ path, lines }) => {
    const named = lines.slice(0, MOST_NAMED).join(', ') + (lines.length > MOST_NAMED ? '…' : '');
    return `${path} has damaged lines (${named}). They are kept, and not counted.`;
  });
}

function strayNotes({ ledger, scope }: Workspace): string[] {
  const strays = ledger.sources.filter((source) => scope.isStray(source) && !source.recorded.struck);
  return [...new Set(strays.map(({ recorded }) => recorded.study!.name))].map((name) => {
    const size = sizeOfAll(strays.filter(({ recorded }) => recorded.study!.name === name));
    return `${plural(size, 'trial')} logged for the study "${name}", which the config no longer has, count in every study. Strike them out, and log them again.`;
  });
}

/** A study's glob that matches nothing leaves its files in another study, with no sign of it in any count. */
function configNotes({ config: { studies = {}, studyReadings = {} }, found }: Workspace): string[] {
  const paths = [...found.files, ...found.experiments.keys(), ...found.unread.map(({ path }) => path)];
  const unmatched = Object.entries(studies).flatMap(([name, globs]) =>
    globs.filter((glob) => !paths.some(matcher([glob]))).map((glob) => `"${glob}" of the study "${name}"`),
  );
  const unknown = Object.keys(studyReadings).filter((name) => !Object.hasOwn(studies, name));
  return [
    ...unmatched.map((where) => `In .hurdle/config.json, the glob ${where} matches no result file.`),
    ...unknown.map((name) => `.hurdle/config.json has corrections for a study "${name}", and no study of that name.`),
  ];
}

/** Those that bear on a verdict. */
export function verdictNotes(workspace: Workspace): string[] {
  return [...damageNotes(workspace), ...strayNotes(workspace), ...configNotes(workspace)];
}

export function workspaceNotes(workspace: Workspace): string[] {
  const { root, found, caches } = workspace;
  const old = caches.ledgerFiles.get(ledgerPath(root))?.records ?? [];
  const oldTrials = old.reduce((sum, each) => sum + (each.type === 'trials' ? each.source.trials.length : 0), 0);
  return [
    ...verdictNotes(workspace),
    ...found.nested
      .slice(0, MOST_NAMED)
      .map((folder) => `${folder} has a .hurdle of its own. Its trials and its ledger are counted here too.`),
    ...(oldTrials < MANY_OLD_TRIALS
      ? []
      : [
          `.hurdle/ledger.jsonl holds ${count(oldTrials)} trials in format 1, which is slow to read. "hurdle trials --migrate" rewrites them.`,
        ]),
  ];
}

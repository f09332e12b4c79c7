import { Command } from 'commander';
import { version } from '../../package.json';
import { auditCommands } from './commands/audits';
import { leakCommands } from './commands/leaks';
import { trialCommands } from './commands/trials';

export function program(): Command {
  const hurdle = new Command('hurdle')
    .description('Is this backtest an edge, or the luckiest of everything you tried?')
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: () => undefined })
    .addHelpText('after', '\nExit status: 0 done, 1 below --require or look-ahead found, 2 refused.');
  for (const addCommands of [auditCommands, trialCommands, leakCommands]) addCommands(hurdle);
  return hurdle;
}

// Starts `kocka lsp` for .kasm files, and `kocka dap` for debugging.
const fs = require('node:fs');
const path = require('node:path');
const vscode = require('vscode');
const { LanguageClient } = require('vscode-languageclient/node');

let client;

function kockaPath() {
  return vscode.workspace.getConfiguration('kocka').get('path');
}

// The language server and the debugger build with the same settings.
function buildSettings() {
  const settings = vscode.workspace.getConfiguration('kocka');
  return { root: settings.get('root'), defines: settings.get('defines') };
}

async function startLanguageServer() {
  await deactivate();
  client = new LanguageClient(
    'kocka',
    'Kocka-16',
    { command: kockaPath(), args: ['lsp'] },
    { documentSelector: [{ language: 'kasm', scheme: 'file' }], initializationOptions: buildSettings() },
  );
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(`${kockaPath()} does not start. Install Kocka-16, or set kocka.path to it.`);
  }
}

// The main file of a source is the nearest main.kasm beside or above it, or else the source itself.
function mainFileOf(source, workspace) {
  const isInside = (folder) => workspace && !path.relative(workspace, folder).startsWith('..');
  if (/^\s*((proc|func)\s+main\b|main:)/m.test(source.getText())) {
    return source.fileName;
  }
  for (let folder = path.dirname(source.fileName); ; folder = path.dirname(folder)) {
    const main = path.join(folder, 'main.kasm');
    if (fs.existsSync(main)) {
      return main;
    }
    if (folder === path.dirname(folder) || !isInside(path.dirname(folder))) {
      return source.fileName;
    }
  }
}

// Without a launch.json, F5 debugs the cartridge that the open file belongs to.
function resolveDebugConfiguration(folder, configuration) {
  const workspace = folder?.uri.fsPath;
  const source = vscode.window.activeTextEditor?.document;
  const resolved = { type: 'kocka', request: 'launch', name: 'Debug the cartridge', cwd: workspace, ...buildSettings(), ...configuration };
  if (!resolved.program && !resolved.replay && source?.languageId === 'kasm') {
    resolved.program = mainFileOf(source, workspace);
  }
  return resolved;
}

// Runs a command of `kocka debug`, and shows its answer in the debug console.
async function runInDebugger(command) {
  const frameId = vscode.debug.activeStackItem?.frameId;
  const answer = await vscode.debug.activeDebugSession.customRequest('evaluate', { expression: command, context: 'repl', frameId });
  vscode.debug.activeDebugConsole.appendLine(answer.result);
}

async function who(clicked) {
  const expression = clicked?.variable?.evaluateName ?? await vscode.window.showInputBox({ prompt: 'Find the last write to' });
  if (expression) {
    await runInDebugger(`who ${expression}`);
    await vscode.commands.executeCommand('workbench.panel.repl.view.focus');
  }
}

function activate(context) {
  context.subscriptions.push(
    vscode.debug.registerDebugConfigurationProvider('kocka', { resolveDebugConfiguration }),
    vscode.debug.registerDebugAdapterDescriptorFactory('kocka', {
      createDebugAdapterDescriptor: () => new vscode.DebugAdapterExecutable(kockaPath(), ['dap']),
    }),
    vscode.commands.registerCommand('kocka.who', who),
    vscode.commands.registerCommand('kocka.reverseStep', () => runInDebugger('reverse-step')),
    vscode.commands.registerCommand('kocka.reverseFinish', () => runInDebugger('reverse-finish')),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('kocka') && startLanguageServer()),
  );
  startLanguageServer();
}

async function deactivate() {
  if (client?.isRunning()) {
    await client.stop();
  }
}

module.exports = { activate, deactivate };

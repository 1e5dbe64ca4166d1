// Drives `kocka dap`, which must be on PATH, with VS Code's own test client.
const assert = require('node:assert/strict');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { execFileSync, spawnSync } = require('node:child_process');
const { test } = require('node:test');
const { DebugClient } = require('@vscode/debugadapter-testsupport');

const program = path.join(__dirname, 'game.kasm');
const funcs = path.join(__dirname, 'funcs.kasm');
const lineOf = (mark, file = program) => fs.readFileSync(file, 'utf8').split('\n').findIndex((line) => line.endsWith(`; ${mark}`)) + 1;
const thread = { threadId: 1 };
process.env.XDG_CACHE_HOME = path.join(__dirname, 'cache'); // for the copy of the library

class Client extends DebugClient {
  async open(launch) {
    await Promise.all([this.waitForEvent('initialized'), this.launch({ program, headless: true, ...launch })]);
  }

  // Sends a request, and returns the stop that follows with its stack frames.
  async go(command, args) {
    const [stop] = await Promise.all([this.waitForEvent('stopped'), this.send(command, { ...thread, ...args })]);
    const frames = (await this.stackTraceRequest(thread)).body.stackFrames;
    return { ...stop.body, frames, line: frames[0].line };
  }

  async expectStop(command, reason, mark) {
    const stop = await this.go(command);
    assert.deepEqual([stop.reason, stop.line], [reason, lineOf(mark)]);
    return stop;
  }

  async breakAt(mark, condition) {
    const breakpoints = mark ? [{ line: lineOf(mark), condition }] : [];
    return (await this.setBreakpointsRequest({ source: { path: program }, breakpoints })).body.breakpoints[0];
  }

  async value(expression, frameId) {
    return (await this.evaluateRequest({ expression, frameId, context: 'repl' })).body.result;
  }

  async scope(frameId, name) {
    return (await this.scopesRequest({ frameId })).body.scopes.find((scope) => scope.name === name);
  }

  async members({ variablesReference }) {
    const { variables } = (await this.variablesRequest({ variablesReference })).body;
    return Object.fromEntries(variables.map((variable) => [variable.name, variable]));
  }
}

function scenario(name, body) {
  test(name, async (t) => {
    const dc = new Client('kocka', 'dap', 'kocka');
    dc.defaultTimeout = 60_000;
    await dc.start();
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'kocka-dap-'));
    t.after(() => fs.rmSync(folder, { recursive: true }));
    t.after(() => dc.stop());
    await body(dc, folder);
  });
}

scenario('a program runs to its end', async (dc) => {
  const [exited] = await Promise.all([
    dc.waitForEvent('exited'), dc.waitForEvent('terminated'), dc.assertOutput('stdout', '14\n'),
    dc.configurationSequence(), dc.launch({ program, headless: true }),
  ]);
  assert.equal(exited.body.exitCode, 3);
});

scenario("the client's own check of a breakpoint", async (dc) => {
  await dc.hitBreakpoint({ program, headless: true }, { path: program, line: lineOf('write') });
});

scenario('steps go both ways', async (dc) => {
  await dc.open({ stopOnEntry: true });
  assert.equal((await dc.go('configurationDone')).reason, 'entry');
  await dc.breakAt('call', 'round == 2');
  await dc.expectStop('continue', 'breakpoint', 'call');
  await dc.breakAt();
  await dc.expectStop('next', 'step', 'store');
  await dc.expectStop('stepBack', 'step', 'call');
  const inside = await dc.expectStop('stepIn', 'step', 'first');
  assert.deepEqual(inside.frames.map((frame) => frame.name), ['move', 'main']);
  const before = await dc.go('stepBack', { granularity: 'instruction' });
  assert.equal(Number(before.frames[0].instructionPointerReference), inside.frames[0].instructionPointerReference - 1);
  await dc.expectStop('stepOut', 'step', 'store');
  await assert.rejects(dc.stepOutRequest(thread), /outermost/);

  const point = await dc.breakAt('write', 'by == 1');
  assert.deepEqual((await dc.expectStop('reverseContinue', 'breakpoint', 'write')).hitBreakpointIds, [point.id]);
  assert.equal(await dc.value('FRAME'), '1');
  assert.equal((await dc.go('reverseContinue')).reason, 'entry');
});

scenario('variables are shown by type in every call, and can be set', async (dc) => {
  await dc.open();
  await dc.breakAt('write', 'by == 3');
  const { frames: [inner, outer] } = await dc.go('configurationDone');
  const locals = await dc.members(await dc.scope(inner.id, 'Locals'));
  assert.deepEqual(Object.keys(locals), ['ball', 'by', 'y']);
  assert.match(locals.ball.value, /&balls\[1\]/);
  assert.equal((await dc.members(locals.ball)).y.value, '-3');
  const globals = await dc.members(await dc.scope(inner.id, 'Globals'));
  assert.deepEqual([globals.balls.type, globals.score.value], ['Ball[2]', '12']);
  const second = (await dc.members(globals.balls))['[1]'];
  assert.equal((await dc.members(second)).y.evaluateName, 'balls[1].y');

  const outerLocals = await dc.scope(outer.id, 'Locals');
  assert.equal((await dc.members(outerLocals)).round.value, '3');
  await dc.setVariableRequest({ variablesReference: outerLocals.variablesReference, name: 'round', value: '2 * 2' });
  const set = await dc.setVariableRequest({ variablesReference: second.variablesReference, name: 'x', value: '-7' });
  assert.equal(set.body.value, '-7');
  await assert.rejects(dc.send('setExpression', { expression: 'score', value: '70000' }), /does not fit/);

  await dc.breakAt('halt');
  await dc.expectStop('continue', 'breakpoint', 'halt');
  assert.equal(await dc.value('balls[1]'), '{x: -7, y: -6}', 'the last round is left out');
});

scenario('a data breakpoint stops after a write, and going back, before it', async (dc) => {
  await dc.open();
  await dc.setFunctionBreakpointsRequest({ breakpoints: [{ name: 'move' }] });
  const { frames } = await dc.expectStop('configurationDone', 'function breakpoint', 'first');
  await dc.setFunctionBreakpointsRequest({ breakpoints: [] });
  const { ball } = await dc.members(await dc.scope(frames[0].id, 'Locals'));
  const { dataId } = (await dc.dataBreakpointInfoRequest({ variablesReference: ball.variablesReference, name: 'y' })).body;
  await dc.go('stepOut'); // where ball means nothing
  const { body } = await dc.setDataBreakpointsRequest({ breakpoints: [{ dataId, accessType: 'write', condition: 'balls[1].y < -1' }] });
  assert.equal(body.breakpoints[0].verified, true);
  const stop = await dc.go('continue');
  assert.deepEqual([stop.reason, stop.line, await dc.value('balls[1].y')], ['data breakpoint', lineOf('write') + 1, '-3']);
  await dc.expectStop('reverseContinue', 'data breakpoint', 'write');
  assert.equal(await dc.value('balls[1].y'), '-1');
  assert.equal((await dc.dataBreakpointInfoRequest({ name: '1 + 2' })).body.dataId, null);
});

scenario('the debug console takes commands', async (dc) => {
  await dc.open();
  await dc.breakAt('halt');
  const { frames } = await dc.go('configurationDone');
  const globals = await dc.scope(frames[0].id, 'Globals');
  assert.match(await dc.value('who score'), new RegExp(`game.kasm:${lineOf('store')} in main, frame 4: 13 -> 14`));
  assert.equal((await dc.members(globals)).score.value, '14', 'references hold until the program moves');
  assert.equal((await dc.go('evaluate', { expression: 'goto write', context: 'repl' })).line, lineOf('store'));
  await assert.rejects(dc.value('scor'), /did you mean score/);
  await assert.rejects(dc.value('woh score'), /did you mean who/);
  await assert.rejects(dc.value('backtrac'), /did you mean backtrace/);
  await assert.rejects(dc.value('n'), /there is no n here/);
  await assert.rejects(dc.evaluateRequest({ expression: 'continue', context: 'hover' }));
  const { targets } = (await dc.completionsRequest({ text: 'who balls[0].', column: 14 })).body;
  assert.deepEqual(targets, ['balls[0].x', 'balls[0].y'].map((label) => ({ label, start: 5, length: 9 })));
});

scenario('a fault stops, and can be left backwards', async (dc) => {
  await dc.open({ arg: 'f' });
  await dc.expectStop('configurationDone', 'exception', 'fault');
  assert.equal((await dc.exceptionInfoRequest(thread)).body.exceptionId, 'division by zero');
  await dc.setExceptionBreakpointsRequest({ filters: ['uninit', 'halt'] });
  await dc.expectStop('reverseContinue', 'exception', 'unwritten');
  await dc.send('setExpression', { expression: 'spare', value: '1' });
  await dc.expectStop('continue', 'pause', 'halt');
});

scenario('a running program can be paused, and given breakpoints', async (dc) => {
  await dc.open({ arg: 'loop' });
  await Promise.all([dc.assertOutput('stdout', '14\n'), dc.configurationDoneRequest()]);
  assert.equal((await dc.threadsRequest()).body.threads.length, 1);
  assert.equal((await dc.go('pause')).reason, 'pause');
  await dc.continueRequest(thread);
  await Promise.all([dc.assertStoppedLocation('breakpoint', { line: lineOf('spin') }), dc.breakAt('spin')]);
  await dc.breakAt();
  await dc.continueRequest(thread);
  await Promise.all([dc.waitForEvent('terminated'), dc.terminateRequest()]);
});

scenario('memory and instructions', async (dc) => {
  await dc.open();
  await dc.breakAt('write', 'by == 2');
  const { frames: [{ instructionPointerReference: here }] } = await dc.go('configurationDone');
  const { memoryReference } = (await dc.evaluateRequest({ expression: 'balls' })).body;
  await dc.send('writeMemory', { memoryReference, offset: 2, data: Buffer.from([1, 2]).toString('base64') });
  const { data } = (await dc.send('readMemory', { memoryReference, count: 8 })).body;
  assert.deepEqual([...Buffer.from(data, 'base64')], [0, 0, 1, 2, 0, 0, 255, 255]);
  assert.equal((await dc.send('readMemory', { memoryReference: '0xFFFE', count: 8 })).body.unreadableBytes, 6);
  await assert.rejects(dc.send('writeMemory', { memoryReference: '0xFF00', data: 'AAA=' }), /PAD1/);

  const { instructions } = (await dc.disassembleRequest({ memoryReference: here, instructionOffset: -500, instructionCount: 1000 })).body;
  assert.equal(instructions.length, 1000);
  assert.deepEqual([instructions[500].address, instructions[500].line], [here, lineOf('write')]);
  assert.match(instructions[500].instruction, /^st /);
  await dc.send('setInstructionBreakpoints', { breakpoints: [{ instructionReference: here, offset: -2 }] });
  await dc.expectStop('reverseContinue', 'instruction breakpoint', 'first');
});

scenario("the library's source is a file, which takes breakpoints", async (dc) => {
  await dc.open({ arg: 't' });
  await dc.setFunctionBreakpointsRequest({ breakpoints: [{ name: 'text_clear' }] });
  const { frames: [{ source, line }, caller] } = await dc.go('configurationDone');
  assert.deepEqual([source.name, caller.source.path], ['text.kasm', program]);
  assert.match(fs.readFileSync(source.path, 'utf8'), /proc text_clear/);
  const { body } = await dc.setBreakpointsRequest({ source: { path: source.path }, breakpoints: [{ line: line + 1 }] });
  assert.equal((await dc.go('continue')).line, body.breakpoints[0].line);
});

scenario('a source that only the cartridge has takes breakpoints by its path', async (dc, folder) => {
  execFileSync('kocka', ['build', program, '-o', path.join(folder, 'game.k16')]);
  await dc.open({ program: 'game.k16', cwd: folder, stopOnEntry: true });
  const { frames: [{ source }] } = await dc.go('configurationDone');
  assert.match((await dc.sourceRequest({ source, sourceReference: source.sourceReference })).body.content, /proc move/);
  await dc.setBreakpointsRequest({ source: { path: `dap-src://1/1/${source.path}` }, breakpoints: [{ line: lineOf('write') }] });
  await dc.expectStop('continue', 'breakpoint', 'write');
});

scenario('a hit keeps its number in both directions, and when the breakpoint is set again', async (dc) => {
  const set = (hitCondition) => dc.setBreakpointsRequest({ source: { path: program }, breakpoints: [{ line: lineOf('call'), hitCondition }, { line: lineOf('halt') }] });
  await dc.open();
  assert.match((await set('often')).body.breakpoints[0].message, /not a hit count/);
  await set('% 2');
  const rounds = [];
  for (const command of ['configurationDone', 'continue', 'reverseContinue', 'continue']) {
    await dc.expectStop(command, 'breakpoint', 'call');
    rounds.push(await dc.value('round'));
    await set('% 2');
  }
  assert.deepEqual(rounds, ['1', '3', '1', '3']);
  await dc.expectStop('continue', 'breakpoint', 'halt');
});

scenario('a function breakpoint counts its hits', async (dc) => {
  await dc.open();
  await dc.setFunctionBreakpointsRequest({ breakpoints: [{ name: 'move', hitCondition: '3' }] });
  await dc.expectStop('configurationDone', 'function breakpoint', 'first');
  assert.equal(await dc.value('by'), '2');
});

scenario('a logpoint prints and goes on, and is silent going back', async (dc) => {
  let printed = '';
  dc.on('output', ({ body }) => { printed += body.category === 'console' ? body.output : ''; });
  await dc.open();
  const { body } = await dc.setBreakpointsRequest({
    source: { path: program },
    breakpoints: [
      { line: lineOf('write'), logMessage: 'by {by}: {balls[1]}!', condition: 'by > 2' },
      { line: lineOf('call'), logMessage: '{rund}' },
      { line: lineOf('halt') },
    ],
  });
  assert.match(body.breakpoints[1].message, /did you mean round/);
  await dc.expectStop('configurationDone', 'breakpoint', 'halt');
  assert.equal((await dc.go('reverseContinue')).reason, 'entry');
  assert.equal(printed, 'by 3: {x: 0, y: -3}!\nby 4: {x: 0, y: -6}!\n');
});

scenario('an editor hears that a value has been set', async (dc) => {
  await dc.open({ stopOnEntry: true });
  await dc.go('configurationDone');
  assert.equal((await dc.go('evaluate', { expression: 'set score = 5', context: 'repl' })).reason, 'pause');
});

scenario('an editor that takes the invalidated event gets that', async (dc) => {
  await dc.initializeRequest({ adapterID: 'kocka', supportsInvalidatedEvent: true });
  await dc.launchRequest({ program, headless: true, stopOnEntry: true });
  await dc.go('configurationDone');
  await Promise.all([dc.waitForEvent('invalidated'), dc.value('set score = 5')]);
  await Promise.all([dc.waitForEvent('invalidated'), dc.send('setExpression', { expression: 'score', value: '6' })]);
});

scenario("a func's locals, reals and pools are shown, and can be set", async (dc) => {
  await dc.open({ program: funcs });
  await dc.setBreakpointsRequest({ source: { path: funcs }, breakpoints: [{ line: lineOf('sum', funcs) }] });
  const { frames: [inner, outer] } = await dc.go('configurationDone');
  const scope = await dc.scope(inner.id, 'Locals');
  const locals = Object.values(await dc.members(scope));
  assert.equal(locals.map((v) => `${v.name}=${v.value}`).join(' '), 'a=0.5 b=1.5 c=2.5 d=3.5 e=4.5 f=5.5 g=6.5 h=7.5 n=8');
  for (const { name, type } of locals) {
    const value = type === 'real' ? '-1.25' : '100';
    assert.equal((await dc.setVariableRequest({ variablesReference: scope.variablesReference, name, value })).body.value, value);
  }

  const { first } = await dc.members(await dc.scope(outer.id, 'Locals'));
  assert.match(first.value, /^&rocks\[0\] -> /);
  assert.match((await dc.members(first)).next.value, /^&rocks\[2\]/);
  const { rocks } = await dc.members(await dc.scope(inner.id, 'Globals'));
  const live = await dc.members(rocks);
  assert.deepEqual([rocks.type, rocks.indexedVariables, Object.keys(live)], ['pool Rock[8]', 2, ['[0]', '[2]']]);
  await dc.setVariableRequest({ variablesReference: live['[0]'].variablesReference, name: 'x', value: '7.5' });
  await Promise.all([dc.assertOutput('console', 'Returned 90.0'), dc.go('stepOut')]);
  await Promise.all([dc.assertOutput('stdout', '90 7\n'), dc.continueRequest(thread)]);
});

scenario("a fault in the run-time support shows the author's line", async (dc) => {
  await dc.open({ program: funcs, test: 'a division' });
  const { reason, frames } = await dc.go('configurationDone');
  assert.deepEqual([reason, frames.find((frame) => frame.source).line], ['exception', lineOf('divide', funcs)]);
});

scenario('a test stops where it fails', async (dc) => {
  await dc.open({ program: funcs, test: 'a wrong count' });
  const { reason, line } = await dc.go('configurationDone');
  assert.deepEqual([reason, line], ['exception', lineOf('expect', funcs)]);
  assert.equal((await dc.exceptionInfoRequest(thread)).body.exceptionId, 'failed test');
});

scenario('a recording opens at its fault', async (dc, folder) => {
  const replay = path.join(folder, 'fault.krec');
  assert.equal(spawnSync('kocka', ['run', program, '--headless', '--arg', 'f', '--record', replay]).status, 70);
  await dc.open({ replay });
  await dc.expectStop('configurationDone', 'exception', 'fault');
});

scenario('a stripped cartridge goes by instruction', async (dc, folder) => {
  execFileSync('kocka', ['build', program, '--strip', '-o', path.join(folder, 'game.k16')]);
  await dc.open({ program: 'game.k16', cwd: folder, stopOnEntry: true, seed: '0x10', clock: 6000, fault: ['video:1:1'] });
  assert.match((await dc.breakAt('call')).message, /stripped/);
  const { frames: [first] } = await dc.go('configurationDone');
  const { frames: [second] } = await dc.go('next');
  assert.equal(second.instructionPointerReference - first.instructionPointerReference, 1);
});

scenario('mistakes get an answer', async (dc, folder) => {
  await dc.initializeRequest();
  await assert.rejects(dc.stackTraceRequest(thread), /a launch comes first/);
  await assert.rejects(dc.launchRequest({}), /needs a "program"/);
  await assert.rejects(dc.launchRequest({ program, clock: 1 }), /--clock is "1"/);
  const other = path.join(folder, 'game.kasm');
  fs.writeFileSync(other, 'proc main\n    mvo r1, 2\nend\n');
  await assert.rejects(dc.launchRequest({ program: other, headless: true }), /game.kasm:2:5: error/);

  await dc.open();
  await assert.rejects(dc.launchRequest({ program }), /launched already/);
  await assert.rejects(dc.send('levitate', {}), /levitate/);
  await assert.rejects(dc.variablesRequest({ variablesReference: 99 }), /no variables/);
  await assert.rejects(dc.scopesRequest({ frameId: 'first' }), /arguments of scopes/);
  const wrong = await dc.breakAt('write', 'bye == 1');
  assert.deepEqual([wrong.verified, wrong.line, wrong.message], [false, lineOf('write'), 'there is no bye here; did you mean by?']);
  const { body } = await dc.setBreakpointsRequest({ source: { path: other }, breakpoints: [{ line: 15 }] });
  assert.equal(body.breakpoints[0].verified, false);
});

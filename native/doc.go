// Package native lets consoles run their cartridges as the host's own code, on x86-64 and in a browser.
// It has nothing to call: a program that imports it, as package timeline does, has it.
//
//	import _ "kocka/native"
//
// A page must set globalThis.kockaMemory to the Go instance's exports.mem before it runs the program.
//
// It is apart from package vm because it needs the operating system.
package native

// Package engines holds the tests that compare translated code with the interpreter.
// They run on this host, and then in a browser.
package engines

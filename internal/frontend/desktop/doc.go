// Package desktop opens a real window. It is the only importer of SDL, and
// makes no decisions of its own. Call it from the main goroutine alone.
package desktop

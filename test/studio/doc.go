// Package studio tests the studio as its author meets it: a real `kocka studio`, in real browsers, with real keys and a real mouse.
// harness_test.go has what the tests share, and package browser what a tab can do.
package studio

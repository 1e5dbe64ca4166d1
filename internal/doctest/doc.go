// Package doctest runs the examples in docs/, straight from the Markdown.
package doctest

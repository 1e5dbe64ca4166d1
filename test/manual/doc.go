// Package manual runs the examples in docs/, straight from the Markdown.
package manual

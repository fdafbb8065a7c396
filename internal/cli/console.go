package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

const (
	progressDelay    = time.Second
	progressInterval = 100 * time.Millisecond
	progressWidth    = 30
)

// A console shares standard error between messages and a progress bar.
type console struct {
	out      io.Writer
	terminal bool
	respell  func(message string) string // if set, puts the caller's names in place of flags

	mu       sync.Mutex
	nextDraw time.Time
	drawn    int // the width of the bar on the screen
}

func newConsole(out io.Writer) *console {
	return &console{out: out, terminal: isTerminal(out), nextDraw: time.Now().Add(progressDelay)}
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// say prints a notice or an error.
func (c *console) say(message string) {
	if c.clear(); c.respell != nil {
		message = c.respell(message)
	}
	_, _ = fmt.Fprintln(c.out, "leman:", message) // there is nowhere else to report a failure
}

// progress returns the callback for the library. Off a terminal it is nil, which costs nothing.
func (c *console) progress() func(stage string, done, total int) {
	if !c.terminal {
		return nil
	}
	return c.draw
}

func (c *console) draw(stage string, done, total int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := time.Now()
	if now.Before(c.nextDraw) {
		return
	}
	c.nextDraw = now.Add(progressInterval)
	line := fmt.Sprintf("%s %d", stage, done)
	if total > 0 {
		share := min(1, float64(done)/float64(total))
		line = fmt.Sprintf("%s [%-*s] %3d%%", stage, progressWidth, strings.Repeat("=", int(share*progressWidth)), int(100*share))
	}
	c.drawn = max(c.drawn, len(line))
	_, _ = fmt.Fprintf(c.out, "\r%-*s", c.drawn, line)
}

// clear removes the progress bar.
func (c *console) clear() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.drawn > 0 {
		_, _ = fmt.Fprintf(c.out, "\r%*s\r", c.drawn, "")
		c.drawn = 0
	}
}

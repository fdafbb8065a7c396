package cli

import (
	"context"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/leman-graph/leman/internal/spelling"
)

const interrupted = "interrupted"

// interruptGrace is how long a command gets to stop by itself. One that waits on a pipe
// or a terminal never would.
const interruptGrace = 500 * time.Millisecond

// Main runs the process's command line and returns its exit status. It takes over the
// process's signals and garbage collection.
func Main() int {
	if os.Getenv("GOGC") == "" {
		paceCollector(0, 0)
	}
	a := newApp(os.Stdin, os.Stdout, os.Stderr)
	signal.Ignore(syscall.SIGPIPE) // the write fails instead, and unfinished files are removed
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	defer stop()
	defer context.AfterFunc(ctx, func() {
		time.Sleep(interruptGrace)
		a.files.Discard()
		a.console.say(interrupted)
		os.Exit(exitFailure)
	})()
	if parent, err := strconv.Atoi(os.Getenv("LEMAN_PARENT")); err == nil { // as the Python package sets it
		own := ownTexts(os.Args[1:])
		a.console.respell = func(message string) string { return spelling.InPython(message, own...) }
		go stopIfOrphaned(parent, stop)
	}
	return a.execute(ctx, os.Args[1:])
}

// ownTexts returns what a message may repeat of arguments whose flags are written --name=value:
// the values and the inputs, and the base names that graphs go by.
func ownTexts(args []string) (texts []string) {
	for _, text := range args {
		if strings.HasPrefix(text, "--") {
			_, text, _ = strings.Cut(text, "=")
		}
		texts = append(texts, text, filepath.Base(text))
	}
	return texts
}

// stopIfOrphaned ends the work of a Python process that was killed, as a cluster's workers can be.
func stopIfOrphaned(parent int, stop func()) {
	for range time.Tick(interruptGrace) {
		if os.Getppid() != parent {
			stop()
		}
	}
}

// paceCollector lets the heap grow between collections by a tenth, or by 24 MB plus the
// part that holds pointers, whichever is more. Short runs then never collect, large graphs,
// whose arrays cost little to collect, do not double their memory, and a million small
// graphs are not scanned again and again.
func paceCollector(live, scanned uint64) {
	const headroom, runtimeMinimumHeap = 24 << 20, 4 << 20
	debug.SetGCPercent(int(max(10, 100*(headroom+scanned)/max(live, runtimeMinimumHeap))))
	// The cleanup of an unreachable object runs after the next collection.
	runtime.AddCleanup(new(*byte), func(struct{}) {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
		metrics.Read(sample)
		paceCollector(sample[0].Value.Uint64(), sample[1].Value.Uint64())
	}, struct{}{})
}

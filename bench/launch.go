package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"strconv"
	"strings"
	"time"
)

// A process's peak memory, as the kernel reports it, starts from that of its parent, and
// bench holds whole graphs. So a fresh copy of bench, which holds nothing, starts each
// program and reports on it. This first argument makes bench that launcher.
const launchArgument = "launch"

// stdoutFile is where a program's standard output goes, in the folder where it runs.
const stdoutFile = "stdout"

// A usage is what one process, or a sequence of them, cost.
type usage struct {
	Elapsed   time.Duration
	PeakBytes int64 // 0 where the system does not tell
	TimedOut  bool
	Failure   string
}

// launch runs a command in dir through a launcher. Its standard input is the file stdin there, or else empty.
func launch(ctx context.Context, dir string, threads int, timeout time.Duration, stdin string, command []string) (usage, error) {
	self, err := os.Executable()
	if err != nil {
		return usage{}, err
	}
	launcher := exec.CommandContext(ctx, self, append([]string{launchArgument, timeout.String(), cmp.Or(stdin, os.DevNull)}, command...)...)
	launcher.Dir = dir
	launcher.Cancel = func() error { return launcher.Process.Signal(os.Interrupt) }
	// GOMAXPROCS keeps Go's collector from working on a spare core.
	launcher.Env = append(os.Environ(), "OMP_NUM_THREADS="+strconv.Itoa(threads), "GOMAXPROCS="+strconv.Itoa(threads))
	launcher.Stderr = os.Stderr
	report, err := launcher.Output()
	if err != nil {
		return usage{}, fmt.Errorf("launching %s: %w", command[0], errors.Join(ctx.Err(), err))
	}
	var u usage
	err = json.Unmarshal(report, &u)
	return u, err
}

// launchMain is the launcher. Its arguments are a timeout, an input file and a command. It does not return.
func launchMain(args []string) {
	u, err := observe(args)
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(u)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
	os.Exit(0)
}

func observe(args []string) (usage, error) {
	if len(args) < 3 {
		return usage{}, errors.New("the launcher takes a timeout, an input file and a command")
	}
	timeout, err := time.ParseDuration(args[0])
	if err != nil {
		return usage{}, err
	}
	stdin, err := os.Open(args[1])
	if err != nil {
		return usage{}, err
	}
	stdout, err := os.Create(stdoutFile)
	if err != nil {
		return usage{}, err
	}
	interruptible, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	ctx, cancel := context.WithTimeout(interruptible, timeout)
	defer cancel()

	var stderr bytes.Buffer
	process := exec.CommandContext(ctx, args[2], args[3:]...)
	process.Stdin, process.Stdout, process.Stderr, process.WaitDelay = stdin, stdout, &stderr, time.Second
	started := time.Now()
	err = process.Run()
	u := usage{Elapsed: time.Since(started), TimedOut: err != nil && ctx.Err() != nil}
	if process.ProcessState != nil {
		u.PeakBytes = peakBytes(process.ProcessState)
	}
	if err != nil && !u.TimedOut {
		firstLine, _, _ := strings.Cut(stderr.String(), "\n")
		u.Failure = strings.TrimSuffix(err.Error()+": "+firstLine, ": ")
	}
	return u, errors.Join(interruptible.Err(), stdin.Close(), stdout.Close())
}

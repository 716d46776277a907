package explorer

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"strconv"
	"syscall"
	"time"
)

// An Endpoint is an address that is being listened on.
type Endpoint struct {
	net.Listener
	// Key is the value for Options.Key. It is a new random secret if other machines can connect, and "" on loopback.
	Key string
}

// Listen listens on an address such as 127.0.0.1:8080. If only a port is given, it listens on loopback, and not on
// every interface as net.Listen would.
func Listen(address string) (Endpoint, error) {
	if _, err := strconv.Atoi(address); err == nil {
		address = ":" + address
	}
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return Endpoint{}, fmt.Errorf("cannot listen on %s: write the address as 127.0.0.1:8080", address)
	}
	if host == "" {
		host = "127.0.0.1"
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	const inUseOnWindows = syscall.Errno(10048)
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, inUseOnWindows) {
		return Endpoint{}, fmt.Errorf(
			"port %s is in use, perhaps by another explorer; stop that, name another port with --addr, or take any free one with --addr :0", port)
	} else if err != nil {
		return Endpoint{}, err
	}
	return Endpoint{listener, keyFor(listener.Addr().(*net.TCPAddr).IP)}, nil
}

func keyFor(ip net.IP) string {
	if ip.IsLoopback() {
		return ""
	}
	return rand.Text()
}

// URL returns the address to open in a browser.
func (e Endpoint) URL() string {
	address := e.Addr().(*net.TCPAddr)
	host := address.IP.String()
	if name, err := os.Hostname(); err == nil && address.IP.IsUnspecified() {
		host = name
	}
	url := "http://" + net.JoinHostPort(host, strconv.Itoa(address.Port)) + "/"
	if e.Key != "" {
		url += "?key=" + e.Key
	}
	return url
}

// Serve answers requests until ctx ends.
func (e Endpoint) Serve(ctx context.Context, handler http.Handler) error {
	server := &http.Server{
		Handler:           handler,
		MaxHeaderBytes:    32 << 10,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       20 * time.Second,
		WriteTimeout:      10 * time.Minute, // long enough to train a model
		IdleTimeout:       2 * time.Minute,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(e) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	// A write in progress gets a moment to finish.
	moment, cancel := context.WithTimeout(context.WithoutCancel(ctx), 500*time.Millisecond)
	defer cancel()
	if server.Shutdown(moment) != nil {
		return server.Close()
	}
	return nil
}

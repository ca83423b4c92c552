// This file joins the four examples in one plugin, since each build costs a compilation. params.do makes it misbehave.
package main

import (
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"runtime"
	"time"

	"pilotage.dev/sdk/placement"
)

type actionParams struct {
	regionParams
	Do string `json:"do"`
}

func (actionParams) Validate() error { return nil }

var garbage []byte

func misbehave(input *placement.Input[actionParams]) ([]placement.Choice, error) {
	cluster := input.Candidates[0]
	switch input.Params.Do {
	case "":
		return place(&placement.Input[regionParams]{Params: input.Params.regionParams, Candidates: input.Candidates})
	case "fail":
		fmt.Println("about to fail on", cluster.Name())
		panic("no luck")
	case "observe":
		fmt.Println(cluster.Property("nodes"), cluster.Labels()["region"], cluster.Since().Year(), input.Now.Equal(time.Now()))
	case "reach-out":
		_, fileError := os.ReadFile("/etc/hostname")
		_, socketError := net.Dial("tcp", "127.0.0.1:1")
		time.Sleep(time.Millisecond)
		fmt.Println(fileError != nil, socketError != nil, len(os.Environ()), time.Now().Unix(), rand.Text())
	case "churn":
		for range 20 {
			garbage = make([]byte, 8<<20)
			cluster.Label(rand.Text())
		}
		runtime.GC()
	case "sleep":
		time.Sleep(time.Hour)
	case "wait":
		for start := time.Now(); time.Since(start) < time.Second; {
		}
	case "flood":
		for {
			fmt.Println("more")
		}
	case "exit":
		os.Exit(3)
	}
	return []placement.Choice{cluster.Choose().WithScore(1.5).WithWeight(7)}, nil
}

// Files are initialised in the order of their names, so this replaces the example's hook.
func init() { placement.Export(misbehave) }

func main() {}

package placement

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"pilotage.dev/sdk"
)

type field int

const (
	labels field = iota
	annotations
	properties
	name
	shared
	placed
	ready
	state
	since
	gateways
)

var fieldNames = [...]string{
	"labels", "annotations", "properties", "name", "shared", "placed", "ready", "state", "since", "gateways",
}

// column is one field of every cluster. Each has the index of its value, and values[0] stands for an absent one.
type column struct {
	key    string
	values []string
	codes  []uint32
}

// source is the host, or a test's clusters.
type source interface {
	readColumn(field field, key string) *column
	labelKeys() []string
	reject(cluster uint32, reason string)
}

// fleet fetches each column the first time that it is read.
type fleet struct {
	source   source
	explains bool
	columns  [len(fieldNames)][]*column
	keys     []string
}

// A hook reads few keys, and for those a search is quicker than a map.
func (f *fleet) column(field field, key string) *column {
	for _, column := range f.columns[field] {
		if column.key == key {
			return column
		}
	}
	column := f.source.readColumn(field, key)
	f.columns[field] = append(f.columns[field], column)
	return column
}

func (f *fleet) labelKeys() []string {
	if f.keys == nil {
		f.keys = f.source.labelKeys()
	}
	return f.keys
}

type testSource struct {
	clusters   []sdk.Cluster
	rejections map[string]string
}

func (s *testSource) readColumn(field field, key string) *column {
	read := &column{key: key, values: []string{""}, codes: make([]uint32, len(s.clusters))}
	for index, cluster := range s.clusters {
		if value, isSet := valueOf(cluster, field, key); isSet {
			read.codes[index] = uint32(len(read.values))
			read.values = append(read.values, value)
		}
	}
	return read
}

func valueOf(cluster sdk.Cluster, field field, key string) (value string, isSet bool) {
	if field <= properties {
		value, isSet = []map[string]string{cluster.Labels, cluster.Annotations, cluster.Properties}[field][key]
		return value, isSet
	}
	return [...]string{
		name:     cluster.Name,
		shared:   strconv.FormatBool(cluster.Shared),
		placed:   strconv.FormatBool(cluster.Placed),
		ready:    strconv.FormatBool(cluster.Ready),
		state:    cluster.State,
		since:    cluster.Since.Format(time.RFC3339),
		gateways: strings.Join(slices.Sorted(slices.Values(cluster.Gateways)), ","),
	}[field], true
}

func (s *testSource) labelKeys() []string {
	all := map[string]string{}
	for _, cluster := range s.clusters {
		maps.Copy(all, cluster.Labels)
	}
	return slices.Sorted(maps.Keys(all))
}

func (s *testSource) reject(cluster uint32, reason string) {
	if _, has := s.rejections[s.clusters[cluster].Name]; !has {
		s.rejections[s.clusters[cluster].Name] = reason
	}
}

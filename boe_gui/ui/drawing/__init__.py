"""The pictures in the panes: graphs, trees and plots."""

"""Boards, trees and plots that display themselves in a notebook."""

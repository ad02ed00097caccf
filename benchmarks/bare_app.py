"""The least that a Streamlit app can be: the floor under the dashboard's start-up time."""

import streamlit as st

st.title("Bare")

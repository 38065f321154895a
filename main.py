from boe_gui.ui.launch import main

if __name__ == "__main__":
    main()
